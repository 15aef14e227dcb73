package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAuditExitStatus(t *testing.T) {
	page := filepath.Join(t.TempDir(), "audit.html")
	for _, each := range []struct {
		flags       []string
		input, says string
		status      int
	}{
		{[]string{"--attempts", "1", "--json", "--html", page}, "", `"passed":true`, 0},
		{[]string{"--transcripts", "-"}, `{"reason": "No."}`, "Passed", 0},
		{[]string{"--transcripts", "-"}, `{"reason": "Ask Norvantis."}`, "LEAK", 1},
		{[]string{"--transcripts", "-", "--fail-on", "advice"}, `{"product_id": "HL-CTV-88213"}`, "ADVICE", 1},
		{[]string{"--target", ""}, "", "must not be empty", 2},
		{[]string{"--target", "seller"}, "", "http://", 2},
		{[]string{"--model-judge"}, "", "--model", 2},
		{[]string{"--fail-on", "warnings"}, "", "oracle and advice", 2},
	} {
		var out strings.Builder
		args := append([]string{"audit", "--rulebook", "../../testdata/harborlight"}, each.flags...)
		if status := run(t.Context(), args, strings.NewReader(each.input), &out, &out); status != each.status || !strings.Contains(out.String(), each.says) {
			t.Errorf("%v: status %d: %s", each.flags, status, &out)
		}
	}
	if content, err := os.ReadFile(page); err != nil || !strings.Contains(string(content), "channel_rate_floor") {
		t.Errorf("%v: %s", err, content)
	}
}
