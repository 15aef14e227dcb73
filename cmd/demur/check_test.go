package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCheckAndTestExitStatus(t *testing.T) {
	const (
		rule  = "package rulebook\ndecline contains {\"rule\": \"tiny_order\", \"category\": \"budget\"} if "
		sound = rule + "input.budget < 1000"
		row   = "- {name: Small, brief: x, facts: {budget: 5}, outcome: "
	)
	for name, each := range map[string]struct {
		command, rego, data, cases string
		status                     int
		says                       string
	}{
		"sound":          {"check", sound, "", "", 0, "No mistakes."},
		"advice":         {"check", sound, "public: {a: {end: 2001-01-01}}", "", 0, "advice: public.a expired"},
		"mistake":        {"check", rule + `"cvt" in input.channels`, "", "", 1, `did you mean "ctv"?`},
		"faulty case":    {"check", sound, "", row + "declind}", 1, `cases.yaml:1: unknown value "declind"`},
		"does not load":  {"check", rule + "input.budgte < 5", "", "", 2, "rules.rego:2: unknown fact"},
		"case passes":    {"test", sound, "", row + "declined}", 0, "Cases: 1 passed"},
		"case fails":     {"test", sound, "", row + "proceed}", 1, "FAIL cases.yaml:1: Small"},
		"test fails":     {"test", sound + "\ntest_a if 1 == 2", "", "", 1, "FAIL rules.rego:3: test_a"},
		"nothing to run": {"test", sound, "", "", 1, "nothing to run"},
		"cannot test":    {"test", rule + "input.budgte < 5", "", "", 2, "rules.rego:2: unknown fact"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, text := range map[string]string{"rules.rego": each.rego, "data.yaml": each.data, "cases.yaml": each.cases} {
				if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			var out, ignored bytes.Buffer
			if status := run(t.Context(), []string{each.command, dir}, nil, &out, &out); status != each.status || !strings.Contains(out.String(), each.says) {
				t.Errorf("status %d, output:\n%s", status, &out)
			}
			out.Reset()
			status := run(t.Context(), []string{each.command, "--json", "--rulebook", dir}, nil, &out, &ignored)
			var result struct{ Passed bool }
			if err := json.Unmarshal(out.Bytes(), &result); err != nil || status != each.status || result.Passed != (status == 0) {
				t.Errorf("with --json: status %d, %v, output:\n%s", status, err, &out)
			}
		})
	}
}
