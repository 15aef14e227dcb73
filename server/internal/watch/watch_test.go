package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// write gives every file the same time, as reproducible builds do.
func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)); err != nil {
		t.Fatal(err)
	}
}

func TestAChangeIsDueOnceItRests(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "tables", "data.yaml")
	write(t, file, "floor: 10")
	write(t, filepath.Join(folder, "demur.db"), "one decision")
	path := New(folder)
	if !path.Confirm() || path.Due() {
		t.Fatal("nothing changed")
	}
	write(t, filepath.Join(folder, ".data.yaml.swp"), "x")
	write(t, filepath.Join(folder, "demur.db"), "two decisions")
	if path.Due() || path.Due() { //nolint:staticcheck // Each call is a new look.
		t.Fatal("an editor's scratch file or the ledger counted")
	}
	for _, content := range []string{"floor: 2", "floor: 20"} {
		write(t, file, content)
		if path.Due() {
			t.Fatalf("%q was due while it was being written", content)
		}
	}
	if !path.Due() {
		t.Fatal("the change was missed")
	}
	write(t, file, "floor: 30")
	if path.Confirm() {
		t.Fatal("a change during the reading was missed")
	}
	if !path.Due() || !path.Confirm() || path.Due() {
		t.Fatal("the last change was not due exactly once")
	}
}

func TestASwappedLinkIsAChange(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "..1", "data.yaml"), "a")
	write(t, filepath.Join(folder, "..2", "data.yaml"), "b")
	link := func(target, name string) {
		os.Remove(filepath.Join(folder, name))
		if err := os.Symlink(target, filepath.Join(folder, name)); err != nil {
			t.Skip(err)
		}
	}
	link("..1", "..data")
	link(filepath.Join("..data", "data.yaml"), "data.yaml")
	path := New(folder)
	path.Confirm()
	link("..2", "..data")
	if path.Due(); !path.Due() {
		t.Error("the change was missed")
	}
}
