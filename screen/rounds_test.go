package screen

import (
	"path/filepath"
	"strings"
	"testing"
)

// TestRounds runs Tidewater over testdata/rounds. A file has a sentence a line, under a heading
// that is "# clean" or names a kind of leak. Any check may stop a leak.
func TestRounds(t *testing.T) {
	s := tidewater(t)
	paths, err := filepath.Glob("testdata/rounds/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no rounds: %v", err)
	}
	for _, path := range paths {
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
