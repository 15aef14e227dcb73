package negotiation

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

func parse(t *testing.T, text string) *rawjson.Value {
	t.Helper()
	value, err := rawjson.Parse([]byte(text))
	if err != nil {
		t.Fatal(err, text)
	}
	return value
}

func TestTermsDigestFollowsRFC8785(t *testing.T) {
	sum := sha256.Sum256([]byte(`{"a":[1,1e+30,0.002],"b":"é<"}`))
	if got := TermsDigest(parse(t, `{ "b": "\u00e9\u003c", "a": [1.0, 1E30, 2e-3] }`)); got != "sha256:"+base64.RawURLEncoding.EncodeToString(sum[:]) {
		t.Errorf("got %s", got)
	}
}

func TestVerify(t *testing.T) {
	terms := func(budget int) string {
		return fmt.Sprintf(`{"total_budget":{"amount":%d,"currency":"USD"},"start_time":"2027-03-01T00:00:00Z","end_time":"2027-04-01T00:00:00Z",`+
			`"purchases":[{"product_id":"tv","impressions":1000,"pricing":{"pricing_model":"cpm","currency":"USD","fixed_price":30}}]}`, budget)
	}
	proposal := func(id, parent, status string, budget int) string {
		return fmt.Sprintf(`{"proposal_id":%q,"parent_proposal_id":%q,"proposal_status":%q,"expires_at":"2027-02-01T00:00:00Z","commercial_terms":%s,"terms_digest":%q}`,
			id, parent, status, terms(budget), TermsDigest(parse(t, terms(budget))))
	}
	revise := func(fields string) string { return `{"proposal_id":"a","action":"revise",` + fields + `}` }
	constrain := func(constraints string) string { return revise(`"constraints":{` + constraints + `}`) }
	result := func(outcome, fields string, drafts ...string) string {
		if drafts != nil {
			fields += `,"proposals":[` + strings.Join(drafts, ",") + `]`
		}
		return `{"source_proposal_id":"a","outcome":"` + outcome + `"` + fields + `}`
	}
	because := func(code string) string { return `,"reason":"No.","reason_code":"` + code + `"` }
	held := func(source string, budget int) string {
		return fmt.Sprintf(`{"source_proposal_id":%q,"outcome":"finalized","proposal":%s}`, source, proposal("held_"+source, source, "committed", budget))
	}
	const finalizeA, finalizeB = `{"proposal_id":"a","action":"finalize"}`, `{"proposal_id":"b","action":"finalize"}`
	ask, two, draft := revise(`"ask":"More."`), revise(`"alternatives":{"count":2}`), proposal("x", "a", "draft", 100)
	revised, missedBudget := result("revised", "", draft), because("constraint_unsatisfiable")+`,"unsatisfied_constraints":["total_budget"]`
	const under100 = `"total_budget":{"max":99,"currency":"USD"}`

	for _, c := range []struct{ name, refinements, results, want string }{
		{"bounds are inclusive", constrain(`"total_budget":{"min":100,"max":100,"currency":"USD"},"cpm":{"max":30,"currency":"USD"},"impressions":{"min":1000},` +
			`"flight":{"start_no_later_than":"2027-03-01T01:00:00+01:00","end_no_earlier_than":"2027-04-01T00:00:00Z"}`), revised, ""},
		{"an honest partial", constrain(under100), result("partial", missedBudget, draft), ""},
		{"too few alternatives, admitted", two, result("partial", because("alternatives_unavailable"), draft), ""},
		{"two holds", finalizeA + "," + finalizeB, held("a", 100) + "," + held("b", 100), ""},

		{"a missing result", ask, "", Count},
		{"too few alternatives", two, revised, Count},
		{"swapped results", finalizeA + "," + finalizeB, held("b", 100) + "," + held("a", 100), Order},
		{"a hold for a revision", ask, held("a", 100), Outcome},
		{"a reason on success", ask, result("revised", because("uninterpreted"), draft), Outcome},
		{"a draft that is committed", ask, result("revised", "", proposal("x", "a", "committed", 100)), Outcome},
		{"the wrong parent", ask, result("revised", "", proposal("x", "z", "draft", 100)), Lineage},
		{"a source changed in place", ask, result("revised", "", proposal("a", "a", "draft", 100)), Lineage},
		{"a stale digest", ask, strings.Replace(revised, `"amount":100`, `"amount":101`, 1), Digest},
		{"twin alternatives", two, result("revised", "", draft, proposal("y", "a", "draft", 100)), Alternatives},
		{"over budget", constrain(under100), revised, Constraints},
		{"another currency", constrain(`"total_budget":{"max":500,"currency":"EUR"}`), revised, Constraints},
		{"too few impressions", constrain(`"impressions":{"min":1001}`), revised, Constraints},
		{"too late", constrain(`"flight":{"start_no_later_than":"2027-02-28T23:59:59Z"}`), revised, Constraints},
		{"a product not omitted", revise(`"product_changes":{"tv":"omit"}`), revised, Constraints},
		{"a partial that hides a miss", constrain(under100 + `,"cpm":{"max":29,"currency":"USD"}`), result("partial", missedBudget, draft), Constraints},
		{"a miss that was not asked for", ask, result("unable", missedBudget), Constraints},
		{"a miss under another code", constrain(under100), result("unable", because("uninterpreted")+`,"unsatisfied_constraints":["total_budget"]`), Precedence},
		{"a typed refusal as commercial", constrain(under100), result("unable", because("commercially_declined")), Precedence},
		{"a hold on other terms", finalizeA, held("a", 101), Finalize},
		{"half a finalize", finalizeA + "," + finalizeB, result("unable", because("hold_unavailable")) + "," + held("b", 100), Finalize},
	} {
		var checks []string
		sourceDigest := func(string) string { return TermsDigest(parse(t, terms(100))) }
		for _, breach := range Verify(parse(t, "["+c.refinements+"]").Items(), parse(t, "["+c.results+"]").Items(), sourceDigest) {
			checks = append(checks, breach.Check)
		}
		if got := strings.Join(slices.Compact(checks), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
