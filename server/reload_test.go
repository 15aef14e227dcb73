package server

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/demur-go/demur/internal/keys"
)

func TestAnEditIsTakenInAndEachDecisionRecordsItsRulebook(t *testing.T) {
	folder := harborlight(t, t.TempDir())
	f := start(t, Config{Rulebook: folder, ReloadEvery: 10 * time.Millisecond})
	recordedHash := func() string {
		id := f.expect(200, "POST /v1/decide", "", smallBrief).at("decision_id")
		return f.expect(200, "GET /v1/decisions/"+id, "", "").at("rulebook_hash")
	}
	before := recordedHash()
	lowerMinimum(t, folder)
	eventually(t, "the brief proceeds", func() bool { return f.outcome("", smallBrief) == "proceed" })
	if after := recordedHash(); after == before || after != f.expect(200, "GET /v1/admin/status", "", "").at("tenants", 0, "rulebook_hash") {
		t.Errorf("the hash went from %s to %s", before, after)
	}
}

func TestARefusedRulebookLeavesTheLastGoodOne(t *testing.T) {
	for place, spoil := range map[string]func(t *testing.T, folder string){
		"rules.rego:14": func(t *testing.T, folder string) {
			replaceIn(t, folder, "rules.rego", "data.public.minimum_budget\n", "kingfisher(1)\n")
		},
		"rules_test.rego:5": func(t *testing.T, folder string) { replaceIn(t, folder, "data.yaml", "ctv: 38.5", "ctv: 10") },
		"cases.yaml:1": func(t *testing.T, folder string) {
			writeFile(t, filepath.Join(folder, "cases.yaml"), "- name: kingfisher\n  brief: $8k for display.\n  outcome: declined\n")
		},
	} {
		t.Run(place, func(t *testing.T) {
			folder, file := harborlight(t, t.TempDir()), filepath.Join(t.TempDir(), "keys")
			admin, trusted := addKey(t, file, "admin", keys.DefaultTenant, keys.Admin), addKey(t, file, "all", keys.DefaultTenant, everyRole...)
			f := start(t, Config{Rulebook: folder, Keys: file})
			lowerMinimum(t, folder)
			spoil(t, folder)

			got := f.expect(409, "POST /v1/admin/reload", admin, "")
			if got.at("tenants", 0, "refused", "places", 0) != place || got.has("detail") {
				t.Errorf("got %s", got.Body)
			}
			if got := f.expect(200, "GET /v1/admin/status", trusted, ""); !strings.Contains(got.at("tenants", 0, "refused", "detail"), place) {
				t.Errorf("got %s", got.Body)
			}
			if !f.log.has(place) || f.log.has("kingfisher") || f.log.has("under_the_floor") {
				t.Errorf("the log is %s", f.log)
			}
			if f.outcome(trusted, smallBrief) != "declined" || !f.expect(200, "GET /metrics", admin, "").has(`demur_rulebook_stale{tenant="default"} 1`) {
				t.Error("the last good rulebook did not stay, or the metric does not say so")
			}

			must(t, os.RemoveAll(folder))
			lowerMinimum(t, harborlight(t, folder))
			if got := f.expect(200, "POST /v1/admin/reload", admin, ""); got.has("refused") || f.outcome(trusted, smallBrief) != "proceed" {
				t.Errorf("the repair was not taken in: %s", got.Body)
			}
		})
	}
}

// A file cut off between two rules loads, and in a rulebook without tests nothing else would stop it.
func TestAHalfSavedFileIsNotTakenIn(t *testing.T) {
	folder := harborlight(t, t.TempDir())
	must(t, os.Remove(filepath.Join(folder, "rules_test.rego")))
	whole, err := os.ReadFile(filepath.Join(folder, "rules.rego"))
	must(t, err)
	f := start(t, Config{Rulebook: folder})
	const gambling = `{"buying_mode": "brief", "brief": "$90,000 of display for our casino."}`

	for _, cutAt := range []string{"# Hold rate", "# Finance stopped"} {
		half, _, _ := strings.Cut(string(whole), cutAt)
		writeFile(t, filepath.Join(folder, "rules.rego"), half)
		if f.tenants.Poll(t.Context()); f.outcome("", gambling) != "declined" {
			t.Fatalf("the file was taken in while cut at %q", cutAt)
		}
	}
	if f.tenants.Poll(t.Context()); f.outcome("", gambling) != "proceed" {
		t.Error("the file was not taken in once it had come to rest")
	}
}

func TestABundleIsReloaded(t *testing.T) {
	folder, path := harborlight(t, t.TempDir()), filepath.Join(t.TempDir(), "bundle.tar.gz")
	bundle := func() string {
		var buffer bytes.Buffer
		zipped := gzip.NewWriter(&buffer)
		archive := tar.NewWriter(zipped)
		must(t, errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close(), zipped.Close()))
		return buffer.String()
	}
	writeFile(t, path, bundle())
	f := start(t, Config{Rulebook: path})
	lowerMinimum(t, folder)
	updated := bundle()

	writeFile(t, path, updated[:len(updated)/2])
	if f.Reload(t.Context()) == nil || f.outcome("", smallBrief) != "declined" {
		t.Error("half a bundle was taken in")
	}
	writeFile(t, path, updated)
	if err := f.Reload(t.Context()); err != nil || f.outcome("", smallBrief) != "proceed" {
		t.Errorf("the whole bundle was not taken in: %v", err)
	}
}
