package store

import (
	"fmt"
	"sync"
	"testing"
	"time"
)

func TestSweepDeletesOnlyWhatIsOld(t *testing.T) {
	onEach(t, func(t *testing.T, url string) {
		s, now := open(t, url, Options{}), time.Now()
		var calls sync.WaitGroup
		for i := range 2*sweepBatch + 10 {
			calls.Go(func() {
				if _, err := s.Record(t.Context(), aged(sample([]string{"", "a\x00"}[i%2]), 8*day), nil); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
		for buyer := range 20 {
			admitted(t, s, "a", fmt.Sprint(buyer), 20, now.Add(-100*day))
		}
		admitted(t, s, "a", "recent", 20, now.Add(-2*day))
		recent := aged(sample(""), 6*day)
		record(t, s, recent, nil)

		check(t, s.sweep(t.Context(), now))
		if got := count(t, url, "demur_decisions"); got != 2*sweepBatch+11 {
			t.Errorf("with no retention set, %d decisions are left", got)
		}
		if got := count(t, url, "demur_probes"); got != 1 {
			t.Errorf("%d buyers' brackets are left, want 1", got)
		}

		check(t, open(t, url, Options{Retention: 7 * day}).sweep(t.Context(), now))
		if got := count(t, url, "demur_decisions"); got != 1 || !has(t, s, recent) {
			t.Errorf("%d decisions are left, want only the recent one", got)
		}
	})
}
