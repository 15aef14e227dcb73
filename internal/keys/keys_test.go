package keys

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func write(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "keys")
	if err := os.WriteFile(path, []byte(content), 0o640); err != nil {
		t.Fatal(err)
	}
	return path
}

var hash = fmt.Sprintf("sha256:%x", HashOf("one"))

func TestAddKeepsOnlyTheHash(t *testing.T) {
	path := filepath.Join(t.TempDir(), "keys")
	secret, err := Add(path, "agent", "acme", []Role{Decide, Explain})
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(path); strings.Contains(string(data), strings.TrimPrefix(secret, "demur_")) {
		t.Errorf("the file holds the key: %s", data)
	}
	got, err := Read(path)
	if want := []Key{{"agent", "acme", []Role{Decide, Explain}, HashOf(secret)}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Add(path, "agent", "acme", []Role{Decide}); err == nil {
		t.Error("a name was given twice")
	}
}

func TestRevokeLeavesTheRestAsItWas(t *testing.T) {
	path := write(t, "# ours\nold acme decide "+hash+"\nbroken line\n")
	before, _ := os.Stat(path)
	if err := Revoke(path, "old"); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(path); string(data) != "# ours\nbroken line\n" {
		t.Errorf("got %q", data)
	}
	if after, _ := os.Stat(path); runtime.GOOS != "windows" && after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
	if err := Revoke(path, "old"); err == nil {
		t.Error("a missing key was revoked")
	}
	if _, err := os.Stat(path + ".lock"); err == nil {
		t.Error("the lock was left behind")
	}
}

func TestEditsAtTheSameTimeAllCount(t *testing.T) {
	path := write(t, "")
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			if _, err := Add(path, fmt.Sprint("key", i), "acme", []Role{Decide}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got, err := Read(path); err != nil || len(got) != 8 {
		t.Errorf("got %d keys, %v", len(got), err)
	}
}

func TestReadTakesAFileAsPeopleTypeIt(t *testing.T) {
	got, err := Read(write(t, "\ufeff\r\n  agent\tacme  decide, explain "+hash+" # Jo's\r\n"))
	if want := []Key{{"agent", "acme", []Role{Decide, Explain}, HashOf("one")}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAFaultyLineIsNamedButNotQuoted(t *testing.T) {
	other := fmt.Sprintf("sha256:%x", HashOf("two"))
	for _, line := range []string{
		"demur_PASTED",
		"b acme decide demur_PASTED",
		"b acme decide " + other[:40],
		"b acme demur_PASTED " + other,
		"b acme , " + other,
		"b * explain " + other,
		"b ../acme decide " + other,
		"a acme decide " + other,
		"b acme admin " + hash,
	} {
		got, err := Read(write(t, "a acme decide "+hash+"\n"+line))
		if len(got) != 1 || !errors.Is(err, ErrFaulty) || !strings.Contains(err.Error(), "keys:2:") || strings.Contains(err.Error(), "PASTED") {
			t.Errorf("%s: got %d keys, %v", line, len(got), err)
		}
	}
}
