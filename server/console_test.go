package server

import (
	"path/filepath"
	"testing"

	"github.com/demur-go/demur/internal/keys"
)

func TestTheConsoleShowsOnlyTheKeysTenantAndOnlyToTheExplainRole(t *testing.T) {
	folder, file := t.TempDir(), filepath.Join(t.TempDir(), "keys")
	harborlight(t, filepath.Join(folder, "north"))
	replaceIn(t, harborlight(t, filepath.Join(folder, "south")), "data.yaml", "Harborlight Media", "Southern Media")
	north, south := addKey(t, file, "n", "north", everyRole...), addKey(t, file, "s", "south", keys.Explain)
	agent := addKey(t, file, "agent", "north", keys.Decide, keys.Admin)
	f := start(t, Config{Tenants: folder, Keys: file})
	id := f.expect(200, "POST /v1/decide", agent, smallBrief).at("decision_id")

	f.expect(200, "GET /console/", "", "")
	f.expect(302, "GET /", "", "")
	f.expect(301, "GET /console", "", "")
	for _, route := range []string{"GET /console/api/rulebook", "GET /console/api/decisions", "POST /console/api/trial"} {
		f.expect(401, route, "", "")
		f.expect(403, route, agent, "")
	}
	for _, path := range []string{"/console/%61pi/rulebook", "/console//api/rulebook", "/console/x/../api/rulebook"} {
		f.expect(404, "GET "+path, "", "")
	}
	if got := f.expect(200, "GET /console/api/rulebook", south, ""); !got.has("Southern Media") || got.has("Harborlight Media") {
		t.Errorf("got %s", got.Body)
	}
	if !f.expect(200, "GET /console/api/decisions?period=day", north, "").has(id) || f.expect(200, "GET /console/api/decisions?period=day", south, "").has(id) {
		t.Error("the console's ledger is not the tenant's own")
	}
}
