// Package probe is the probe guard's arithmetic: which of a buyer's offers would narrow down a
// confidential threshold, and whether the buyer may still make them. It does no I/O; package store
// keeps each buyer's Memory.
package probe

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
	"time"
)

const (
	// keptWindows is how many windows a bracket outlives its last probe. Forgetting sooner only
	// charges honest buyers again for what they know; a prober has its own notes.
	keptWindows = 7
	// maxBrackets bounds one buyer's Memory. Past it, the brackets probed longest ago are dropped.
	maxBrackets = 1024
)

// Offer is one value of a guarded fact, held against one threshold.
type Offer struct {
	// Threshold identifies the threshold. It is opaque here, and is stored only as a hash.
	Threshold string
	Value     float64
	// Declined is true if the threshold's decline fires at Value.
	Declined bool
	// DeclinesBelow is true for a floor, and false for a cap.
	DeclinesBelow bool
}

// position mirrors a cap, so that every threshold can be treated as a floor.
func (o Offer) position() float64 {
	if o.DeclinesBelow {
		return o.Value
	}
	return -o.Value
}

func (o Offer) threshold() uint64 {
	sum := sha256.Sum256([]byte(o.Threshold))
	id := binary.BigEndian.Uint64(sum[:]) &^ 1
	if o.DeclinesBelow {
		id |= 1
	}
	return id
}

// Memory is what one buyer's answers have revealed. The zero value is a buyer not seen before.
type Memory struct{ brackets []bracket }

// Admit judges all the offers of one call. A wait above zero refuses the call, and then nothing is
// learned or counted. If changed is true, the Memory must be saved before the buyer is answered.
//
// Whether the call is refused, for how long, and how many probes it is charged are all worked out
// from the brackets as they stood before the call, without reading Offer.Declined. Otherwise a
// refusal, which costs nothing, would itself tell which side of a threshold an offer is on.
func (m *Memory) Admit(offers []Offer, limit int, window time.Duration, now time.Time) (wait time.Duration, changed bool) {
	if limit <= 0 || window <= 0 {
		return 0, false
	}
	m.brackets = slices.DeleteFunc(m.brackets, func(b bracket) bool { return !now.Before(b.expiry(window)) })

	groups := m.group(offers)
	for _, g := range groups {
		wait = max(wait, g.bracket.wait(g.probes, limit, window, now))
	}
	if wait > 0 {
		return wait, false
	}
	for _, g := range groups {
		learned := false
		for _, offer := range g.offers {
			learned = g.bracket.learn(offer.position(), offer.Declined) || learned
		}
		if learned {
			// An answer from outside the bracket can teach something only if the threshold has moved.
			g.bracket.charge(max(g.probes, 1), limit, now)
			m.put(g.bracket)
			changed = true
		}
	}
	return 0, changed
}

// Expiry is when the whole Memory may be forgotten.
func (m *Memory) Expiry(window time.Duration) time.Time {
	if len(m.brackets) == 0 {
		return time.Time{}
	}
	return slices.MaxFunc(m.brackets, byLastProbe).expiry(window)
}

// group is one call's offers against one threshold, with a copy of its bracket.
type group struct {
	bracket bracket
	offers  []Offer
	// probes counts the different values that lie inside the bracket.
	probes int
}

func (m *Memory) group(offers []Offer) []group {
	var groups []group
	index := make(map[uint64]int, len(offers))
	for _, offer := range offers {
		if math.IsNaN(offer.Value) || math.IsInf(offer.Value, 0) {
			continue
		}
		threshold := offer.threshold()
		i, seen := index[threshold]
		if !seen {
			i, index[threshold] = len(groups), len(groups)
			groups = append(groups, group{bracket: m.get(threshold)})
		}
		g := &groups[i]
		repeat := slices.ContainsFunc(g.offers, func(o Offer) bool { return o.Value == offer.Value })
		if !repeat && g.bracket.holds(offer.position()) {
			g.probes++
		}
		g.offers = append(g.offers, offer)
	}
	return groups
}

func (m *Memory) get(threshold uint64) bracket {
	for _, b := range m.brackets {
		if b.threshold == threshold {
			return b
		}
	}
	return bracket{threshold: threshold, declined: math.Inf(-1), accepted: math.Inf(1)}
}

// put moves b to the end, which keeps the brackets in the order of their last probes.
func (m *Memory) put(b bracket) {
	m.brackets = slices.DeleteFunc(m.brackets, func(old bracket) bool { return old.threshold == b.threshold })
	m.brackets = append(m.brackets, b)
	m.brackets = m.brackets[max(0, len(m.brackets)-maxBrackets):]
}
