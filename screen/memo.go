package screen

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
)

// longestRemembered is the size in bytes of the longest text that a memo takes.
const longestRemembered = 512

// memo remembers recent texts that the rulebook alone lets through unchanged. What a call allows
// cannot alter that, so the same few reasons need not be screened for every decline.
type memo [2048]atomic.Pointer[string]

func (m *memo) slot(text string) *atomic.Pointer[string] {
	return &m[maphash.String(wordSeed, text)%uint64(len(m))]
}

func (m *memo) holds(text string) bool {
	known := m.slot(text).Load()
	return known != nil && *known == text
}

func (m *memo) add(text string) {
	if len(text) <= longestRemembered && !m.holds(text) {
		kept := strings.Clone(text)
		m.slot(text).Store(&kept)
	}
}
