// Package docs_test holds the manual to the product: its commands are run, and its links followed.
package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	codeBlock    = regexp.MustCompile("(?s)```.*?```")
	link         = regexp.MustCompile(`\]\(([^):]*?)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^a-z0-9 _-]`)
)

func pages(t *testing.T) map[string]string {
	names, _ := filepath.Glob("*.md")
	texts := map[string]string{}
	for _, name := range append(names, "../README.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = string(text)
	}
	return texts
}

// step is a command of a console block, and the output shown under it. There, "..." stands for anything.
type step struct{ command, output string }

func steps(page string) []step {
	var found []step
	for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[1]) {
			last := len(found) - 1
			switch {
			case strings.HasPrefix(line, "$ "):
				found = append(found, step{command: line[2:]})
			case strings.HasSuffix(found[last].command, "|\n"), strings.HasSuffix(found[last].command, "\\\n"):
				found[last].command += line
			default:
				found[last].output += line
			}
		}
	}
	return found
}

func TestCommandsGiveTheOutputShown(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the manual's commands need bash")
	}
	root, _ := filepath.Abs("..")
	programs := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", programs, "../cmd/demur").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Setenv("PATH", programs+string(os.PathListSeparator)+os.Getenv("PATH"))

	for name, page := range pages(t) {
		folder, commands := t.TempDir(), steps(page)
		for _, shared := range []string{"docs", "testdata", "rulebooks"} {
			if err := os.Symlink(filepath.Join(root, shared), filepath.Join(folder, shared)); err != nil {
				t.Fatal(err)
			}
		}
		if len(commands) > 0 && !strings.Contains(page, "$ demur init my-rules") {
			commands = append([]step{{"demur init my-rules", "..."}}, commands...)
		}
		for _, s := range commands {
			shell := exec.Command("bash", "-c", s.command)
			if shell.Dir = folder; strings.HasPrefix(s.command, "go run") {
				shell.Dir = root
			}
			got, _ := shell.CombinedOutput() // Some examples show a failure.
			want := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(s.output)), `\.\.\.`, ".*")
			if !regexp.MustCompile(`(?s)\A` + want + `\z`).MatchString(strings.TrimSpace(string(got))) {
				t.Errorf("%s: $ %sgives\n%s\nnot\n%s", name, s.command, got, s.output)
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for name, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			target, anchor := name, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(name), match[1])
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !hasAnchor(target, anchor) {
				t.Errorf("%s: %s leads nowhere", name, match[0])
			}
		}
	}
}

func hasAnchor(file, anchor string) bool {
	text, _ := os.ReadFile(file)
	for _, match := range heading.FindAllStringSubmatch(string(text), -1) {
		if strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
