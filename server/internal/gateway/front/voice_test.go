package front

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyTheVoiceBuildsErrors(t *testing.T) {
	unscreened := regexp.MustCompile(`a2a\.(NewError|Err)|jsonrpc\.Error|http\.Error|errors\.New|fmt\.Errorf`)
	files, err := filepath.Glob("*.go")
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	for _, file := range files {
		if strings.HasPrefix(file, "voice") {
			continue
		}
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(source)) {
			if unscreened.MatchString(strings.ReplaceAll(line, "a2aError(a2a.Err", "")) {
				t.Errorf("%s goes round the screen; use voice.go: %s", file, line)
			}
		}
	}
}
