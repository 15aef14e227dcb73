package probe

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// bracket is what a buyer knows of one floor: it lies above declined, and at or below accepted.
type bracket struct {
	threshold          uint64
	declined, accepted float64
	// probes holds the times of its allowance's latest probes when it last moved, in Unix
	// milliseconds, oldest first. A bracket in a Memory has at least one.
	probes []int64
}

func (b bracket) allowance() uint32 { return uint32(b.threshold >> 32) }

func (b bracket) holds(position float64) bool { return b.declined < position && position < b.accepted }

func (b bracket) lastProbe() int64 { return b.probes[len(b.probes)-1] }

func byLastProbe(a, b bracket) int { return cmp.Compare(a.lastProbe(), b.lastProbe()) }

func (b bracket) expiry(window time.Duration) time.Time {
	const century = 100 * 365 * 24 * time.Hour // keeps the product from overflowing
	return time.UnixMilli(b.lastProbe()).Add(min(window, century/keptWindows) * keptWindows)
}

// learn takes in one answer, and reports whether the bracket moved. An answer that contradicts the
// far edge means that the threshold has moved, and opens that side again.
func (b *bracket) learn(position float64, declined bool) bool {
	switch {
	case declined && position > b.declined:
		b.declined = position
		if position >= b.accepted {
			b.accepted = math.Inf(1)
		}
	case !declined && position < b.accepted:
		b.accepted = position
		if position <= b.declined {
			b.declined = math.Inf(-1)
		}
	default:
		return false
	}
	return true
}

func (b *bracket) charge(n, limit int, now time.Time) {
	probes := slices.Concat(b.probes, slices.Repeat([]int64{now.UnixMilli()}, n))
	slices.Sort(probes) // Replicas' clocks differ.
	b.probes = probes[max(0, len(probes)-limit):]
}
