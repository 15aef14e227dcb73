package main

import (
	"bytes"
	"strings"
	"testing"
)

func TestDecideAndScreen(t *testing.T) {
	const book = "--rulebook=../../testdata/harborlight"
	for name, c := range map[string]struct {
		args           []string
		stdin          string
		status         int
		stdout, stderr []string
	}{
		"the default rulebook": {
			args:   []string{"decide", "--json", "--brief", "We have $500 in total for a connected TV campaign."},
			stdout: []string{`"status":"rejected"`, `"suggestions":["`},
		},
		"for a person": {
			args:   []string{"decide", book, "--explain", "--brief", "$80,000 on connected TV at a $20 CPM."},
			stdout: []string{"Declined", "  - Come back with a higher CPM.", `from "connected TV"`, "channel_rate_floor  rules.rego:18"},
		},
		"a bad line among good ones": {
			args: []string{"decide", book, "--json", "-"}, stdin: "{\"brief\": \"x\"}\n{oops\n{\"task\": 1, \"request\": {}}\n{\"brief\": \"Budget $5.\"}\n",
			status: 1, stdout: []string{`"proceed"`, "\n{\"error\":", "\n{\"error\":\"line 3: task", `"declined"`}, stderr: []string{"line 2", "line 3"},
		},
		"no rulebook there": {args: []string{"decide", "--rulebook", "nowhere", "--brief", "x"}, status: 2, stderr: []string{"nowhere"}},
		"an unquoted brief": {args: []string{"decide", "--brief", "two", "words"}, status: 2, stderr: []string{"quotes"}},
		"an unknown flag":   {args: []string{"decide", "--breif", "x"}, status: 2, stderr: []string{"--breif"}},
		"screen": {
			args: []string{"screen", book, "--json"}, stdin: `{"id": 7, "text": "Thank you. Norvantis is down."}` + "\n" + `{"txt": ""}`,
			status: 1, stdout: []string{`{"id":7,"text":"Thank you.","dropped":[{"check":"terms"`, "txt is not a known key"},
		},
	} {
		var stdout, stderr bytes.Buffer
		status := run(t.Context(), c.args, strings.NewReader(c.stdin), &stdout, &stderr)
		if status != c.status || !holdsInOrder(stdout.String(), c.stdout) || !holdsInOrder(stderr.String(), c.stderr) {
			t.Errorf("%s: status %d\n%s%s", name, status, &stdout, &stderr)
		}
	}
}

func TestAVariableStandsInForAFlag(t *testing.T) {
	t.Setenv("DEMUR_JSON", "true")
	var stdout bytes.Buffer
	if run(t.Context(), []string{"decide", "--brief", "Boots."}, nil, &stdout, &stdout); !strings.HasPrefix(stdout.String(), "{") {
		t.Errorf("got %s", &stdout)
	}
}

func holdsInOrder(text string, parts []string) bool {
	for _, part := range parts {
		var found bool
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return true
}
