package server

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/demur-go/demur/composer"
)

type discard struct{ header http.Header }

func (d discard) Header() http.Header          { return d.header }
func (discard) WriteHeader(int)                {}
func (discard) Write(data []byte) (int, error) { return len(data), nil }

// BenchmarkDecide shows what the service adds to a decision: routing, access, limits, metrics and encoding.
func BenchmarkDecide(b *testing.B) {
	s, err := New(b.Context(), Config{Rulebook: "../testdata/harborlight", Store: ":memory:"})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	b.Run("composer", func(b *testing.B) {
		b.ReportAllocs()
		decider := s.tenants.All()[0].Current().Composer
		for b.Loop() {
			call, _ := composer.ParseCall([]byte(smallBrief))
			if _, err := decider.Decide(b.Context(), call); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("handler", func(b *testing.B) {
		b.ReportAllocs()
		r, w := request("POST /v1/decide", "", smallBrief).WithContext(b.Context()), discard{http.Header{}}
		for b.Loop() {
			r.Body = io.NopCloser(strings.NewReader(smallBrief))
			s.ServeHTTP(w, r)
		}
	})
}
