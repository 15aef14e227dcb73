package store

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/demur-go/demur/internal/probe"
)

func TestAFullMirrorLeavesTheAnswerToTheFile(t *testing.T) {
	mirror := bracketMirror{whole: true}
	for i := range 40 {
		mirror.put(digest{byte(i)}, make([]byte, 1<<20))
	}
	if _, known := mirror.get(digest{0}); known || mirror.size > mirrorBytes {
		t.Errorf("a forgotten buyer is known (%v), or %d bytes are held", known, mirror.size)
	}
}

func TestProbesOfAnotherProcessAreNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "demur.db")
	var stores [2]*Store
	for i := range stores {
		var err error
		if stores[i], err = Open(t.Context(), path, Options{}); err != nil {
			t.Fatal(err)
		}
		defer stores[i].Close()
	}
	admit := func(s *Store, offer float64) time.Duration {
		wait, err := s.Admit(t.Context(), "t", "b", []probe.Offer{{Threshold: "floor", Value: offer, Declined: true, DeclinesBelow: true}}, 1, time.Hour, time.Now())
		if err != nil {
			t.Fatal(err)
		}
		return wait
	}
	admit(stores[0], 1)
	for _, s := range stores {
		if _, err := s.Record(t.Context(), Decision{ID: uuid.NewString(), Tenant: "t"}, nil); err != nil {
			t.Fatal(err)
		}
	}
	if admit(stores[1], 2) == 0 {
		t.Error("the second process admitted a probe past the limit")
	}
}
