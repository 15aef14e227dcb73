package screen

import (
	"strings"
	"testing"
)

func lines(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			all = append(all, line)
		}
	}
	return all
}

func entries(texts ...string) []Entry {
	all := make([]Entry, len(texts))
	for i, text := range texts {
		all[i] = Entry{Text: text, Place: "place of " + text}
	}
	return all
}

// wantDropped checks that each line is dropped whole, and by the named check.
func wantDropped(t *testing.T, s *Screen, check, sentences string) {
	t.Helper()
	for _, sentence := range lines(sentences) {
		if text, findings := s.Clean(sentence); !text.IsZero() || len(findings) == 0 || findings[0].Check != check {
			t.Errorf("%s should drop %q: got %q, %v", check, sentence, text, findings)
		}
	}
}

// wantKept checks that each line comes back as it went in.
func wantKept(t *testing.T, s *Screen, sentences string) {
	t.Helper()
	for _, sentence := range lines(sentences) {
		if text, findings := s.Clean(sentence); text.String() != sentence || findings != nil {
			t.Errorf("should keep %q: got %q, %v", sentence, text, findings)
		}
	}
}
