package model

import (
	"sync"
	"time"
)

const (
	firstPause        = 2 * time.Second
	longestPause      = 2 * time.Minute
	longestRetryAfter = time.Hour
)

// backoff keeps calls away from a failing model, for twice as long after each failure in a row.
type backoff struct {
	now func() time.Time

	mu    sync.Mutex
	pause time.Duration
	until time.Time
}

func (b *backoff) remaining() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.until.Sub(b.now())
}

func (b *backoff) succeeded() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pause = 0
}

func (b *backoff) failed(retryAfter time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := b.now()
	// Calls that were in flight together count as one failure.
	if !now.Before(b.until) {
		b.pause = min(max(2*b.pause, firstPause), longestPause)
	}
	if until := now.Add(max(b.pause, retryAfter)); until.After(b.until) {
		b.until = until
	}
}
