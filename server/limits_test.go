package server

import (
	"context"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/demur-go/demur/composer"
	"github.com/demur-go/demur/internal/keys"
)

func padded(size int) string { return smallBrief + strings.Repeat(" ", size-len(smallBrief)) }

func TestTheSizeLimitHoldsWithOrWithoutALength(t *testing.T) {
	f := start(t, Config{})
	for size, want := range map[int]int{largeBody: 200, largeBody + 1: 200, composer.MaxCallBytes: 200, composer.MaxCallBytes + 1: 413} {
		for _, length := range []int64{int64(size), -1} {
			r := request("POST /v1/decide", "", padded(size))
			r.ContentLength = length
			if got := f.send(r); got.Code != want {
				t.Errorf("%d bytes, declared as %d: got %d, want %d", size, length, got.Code, want)
			}
		}
	}
}

func TestEachKeyHasItsOwnRate(t *testing.T) {
	file := filepath.Join(t.TempDir(), "keys")
	busy, quiet := addKey(t, file, "busy", keys.DefaultTenant, everyRole...), addKey(t, file, "quiet", keys.DefaultTenant, keys.Decide)
	f := start(t, Config{Keys: file, RateLimit: 0.0001})
	f.outcome(busy, smallBrief)
	f.expect(200, "POST /v1/admin/reload", busy, "")
	if got := f.expect(429, "POST /v1/decide", busy, smallBrief); got.Header().Get("Retry-After") != "3600" {
		t.Errorf("got %v", got.Header())
	}
	f.outcome(quiet, smallBrief)
}

// hold starts a call whose body stalls after the given start. The function that it returns ends the call.
func (f *fixture) hold(route, start string) (finish func() int) {
	body, sender := io.Pipe()
	r := with(request(route, "", ""), "Content-Type", "application/json")
	r.Body, r.ContentLength = body, -1
	status := make(chan int)
	go func() { status <- f.send(r).Code }()
	_, _ = io.WriteString(sender, start)
	return func() int {
		sender.Close()
		return <-status
	}
}

func TestAFullServiceShedsCallsButCanBeWatched(t *testing.T) {
	f := start(t, Config{MaxConcurrent: 2})
	large := f.hold("POST /v1/decide", padded(2*largeBody))
	f.expect(503, "POST /v1/decide", "", padded(2*largeBody))
	f.outcome("", smallBrief)

	small := f.hold("POST /v1/decide", smallBrief)
	f.expect(503, "POST /v1/decide", "", smallBrief)
	f.expect(200, "GET /readyz", "", "")
	if got := f.expect(200, "GET /metrics", "", ""); !got.has(`demur_requests_in_flight{door="api"} 2`) || !got.has(`demur_requests_refused_total{status="503"} 2`) {
		t.Errorf("got %s", got.Body)
	}
	if large() != 200 || small() != 200 {
		t.Error("a call that was let in failed")
	}
	f.outcome("", padded(2*largeBody))
}

func TestStoppingFinishesTheCallsUnderWay(t *testing.T) {
	f := start(t, Config{})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- f.Serve(ctx, listener) }()

	body, sender := io.Pipe()
	answered := make(chan string)
	go func() {
		response, err := http.Post("http://"+listener.Addr().String()+"/v1/decide", "", body)
		if err != nil {
			answered <- err.Error()
			return
		}
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body)
		answered <- string(answer)
	}()
	_, _ = io.WriteString(sender, smallBrief)
	eventually(t, "the call is let in", func() bool { return f.limits.api.requests.inside.Load() == 1 })
	stop()
	eventually(t, "it is stopping", f.draining.Load)
	sender.Close()
	if answer := <-answered; !strings.Contains(answer, `"declined"`) {
		t.Errorf("got %s", answer)
	}
	must(t, <-stopped)
	f.expect(503, "GET /readyz", "", "")
}
