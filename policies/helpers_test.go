package policies_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/demur-go/demur/internal/facts"
	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/policies"
)

const harborlight = "../testdata/harborlight"

// anyRule is a rule with nothing wrong in it.
const anyRule = `decline contains {"rule": "tiny_order", "category": "budget"} if input.budget < 5`

// folder makes a rulebook whose rules start on line 2 of rules.rego. More files come in pairs of
// name and content.
func folder(rego, data string, more ...string) fstest.MapFS {
	files := fstest.MapFS{"rules.rego": {Data: []byte("package rulebook\n" + rego)}, "data.yaml": {Data: []byte(data)}}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = &fstest.MapFile{Data: []byte(more[i+1])}
	}
	return files
}

func mustLoad(t testing.TB, files fstest.MapFS) *policies.Rulebook {
	t.Helper()
	rulebook, err := policies.LoadFS(files)
	if err != nil {
		t.Fatal(err)
	}
	return rulebook
}

func factsOf(t testing.TB, text string) *facts.Facts {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	var input facts.Facts
	if err := decoder.Decode(&input); err != nil {
		t.Fatal(err)
	}
	return &input
}

func mustEvaluate(t testing.TB, rulebook *policies.Rulebook, input string) rules.Verdict {
	t.Helper()
	verdict, err := rules.Of(rulebook).Evaluate(t.Context(), factsOf(t, input))
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

// wantProblems checks that there is one problem for each pattern, in order. A pattern's parts,
// split at "...", must all be in the problem's line.
func wantProblems(t *testing.T, got policies.Problems, patterns ...string) {
	t.Helper()
	ok := len(got) == len(patterns)
	for i := 0; ok && i < len(got); i++ {
		ok = got[i].Remedy != ""
		for part := range strings.SplitSeq(patterns[i], "...") {
			ok = ok && strings.Contains(got[i].String(), part)
		}
	}
	if !ok {
		t.Errorf("got:\n%v\nwant:\n%s", got, strings.Join(patterns, "\n"))
	}
}

func isAboutUnreadData(p policies.Problem) bool { return strings.HasPrefix(p.Message, "no rule reads") }
