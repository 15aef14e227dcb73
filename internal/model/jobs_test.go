package model

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestJobsAreBoundedAndStopOnClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jobs := NewJobs[int, int]()
		var running atomic.Int32
		hang := func(ctx context.Context) (int, error) {
			running.Add(1)
			defer running.Add(-1)
			<-ctx.Done()
			return 0, ctx.Err()
		}
		for key := range pendingJobs {
			if _, err := jobs.Do(t.Context(), key, time.Second, hang); !errors.Is(err, ErrLate) {
				t.Fatal(err)
			}
		}
		if _, err := jobs.Do(t.Context(), -1, 0, hang); !errors.Is(err, ErrBusy) {
			t.Errorf("one too many: %v", err)
		}
		joined := time.Now()
		if _, err := jobs.Do(t.Context(), 0, time.Second, hang); !errors.Is(err, ErrLate) || time.Since(joined) > 0 {
			t.Errorf("joining an overdue job: %v after %v", err, time.Since(joined))
		}
		if got := running.Load(); got != runningJobs {
			t.Errorf("%d running", got)
		}
		jobs.Close()
		if _, err := jobs.Do(t.Context(), 0, 0, hang); !errors.Is(err, ErrClosed) || running.Load() != 0 {
			t.Errorf("after Close: %v, with %d running", err, running.Load())
		}
	})
}

func TestBackoffDoublesAndResets(t *testing.T) {
	now := time.Unix(0, 0)
	b := backoff{now: func() time.Time { return now }}
	for _, want := range []time.Duration{2, 4, 8, 16, 32, 64, 120, 120} {
		b.failed(0)
		b.failed(0) // In flight at the same time.
		if got := b.remaining(); got != want*time.Second {
			t.Fatalf("got %v, want %d s", got, want)
		}
		now = now.Add(b.remaining())
	}
	b.succeeded()
	if b.failed(0); b.remaining() != firstPause {
		t.Errorf("after a success, got %v", b.remaining())
	}
}
