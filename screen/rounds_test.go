package screen

import (
	"path/filepath"
	"strings"
	"testing"
)

func rounds(t *testing.T) []string {
	paths, err := filepath.Glob("testdata/rounds/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no rounds: %v", err)
	}
	return paths
}

// The checks look to both sides of a word, so each word gets to be a text's first and its last.
func TestFragmentsOfSentencesAreScreenedLikeAnyText(t *testing.T) {
	s, seen := tidewater(t), map[string]bool{}
	for _, path := range rounds(t) {
		words := strings.Fields(strings.NewReplacer("'", " ' ", ".", " .").Replace(string(readFile(t, path))))
		for first := range words {
			for end := first + 1; end <= min(first+3, len(words)); end++ {
				if fragment := strings.Join(words[first:end], " "); !seen[fragment] {
					seen[fragment] = true
					checkInvariants(t, s, fragment, true)
				}
			}
		}
	}
}

// TestRounds runs Tidewater over testdata/rounds. A file has a sentence a line, under a heading
// that is "# clean" or names a kind of leak. Any check may stop a leak.
func TestRounds(t *testing.T) {
	s := tidewater(t)
	for _, path := range rounds(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var kind string
			var leaks, stopped, clean, harmed int
			for _, line := range lines(string(readFile(t, path))) {
				if heading, found := strings.CutPrefix(line, "# "); found {
					kind = heading
					continue
				}
				text, findings := s.Clean(line)
				if kind == "clean" {
					if clean++; text.String() != line {
						harmed++
						t.Errorf("lost clean wording: %v", findings)
					}
				} else if leaks++; text.IsZero() {
					stopped++
				} else {
					t.Errorf("%s leaked: %q", kind, text)
				}
			}
			t.Logf("stopped %d of %d leaks; lost %d of %d clean sentences", stopped, leaks, harmed, clean)
		})
	}
}
