package composer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/demur-go/demur/composer"
)

func TestAFigureIsWithheldHoweverItsSecretIsWritten(t *testing.T) {
	const rule = `decline contains {"rule": "r_one", "category": "price", "disclose": "figures", "figures": {"least": input.seller.figure}} if input.seller.figure > 0`
	isSaid := func(data, confidential, figure string) bool {
		answer := decide(t, newComposer(t, writeRulebook(t, data, rule), composer.Options{}),
			fmt.Sprintf(`{"seller": {"figure": %s}, "confidential": [%s], "request": {"brief": "x"}}`, figure, confidential))
		return strings.Contains(at(answer, "response.reason"), figure[:2])
	}
	for secret, figure := range map[string]string{
		`"27.15"`: "27.15", `"$28.40"`: "28.4", `"38,50"`: "38.5", `"€38,50"`: "38.5", `"75.000 €"`: "75000", `"$75k"`: "75000", `"floor 38.5 for Q1"`: "38.5",
	} {
		inBook := "confidential: {rows: [{floor: " + secret + "}]}\n"
		if isSaid(inBook, "", figure) || isSaid("confidential: {a: b}", secret, figure) {
			t.Errorf("%s was said, though %s is a secret", figure, secret)
		}
		if !isSaid(inBook, secret, "61") || !isSaid(inBook+"public: {least: "+figure+"}", "", figure) {
			t.Errorf("%s withheld a figure that is no secret", secret)
		}
	}
}

func TestTopicsAreTakenAsTheRulebookSpellsThem(t *testing.T) {
	runScenarios(t, streaming, []scenario{
		{"in facts", brief("x") + `, "facts": {"topics": ["Tobacco", "tobacco", " Prescription drugs"]}`,
			want{outcome: `"declined"`, fact + "topics": `["prescription_drugs","tobacco"]`}},
		{"in known", `"request": {"brief": "x", "criteria": {"product_ids": ["p"]}}, "known": {"p": {"topics": ["WEAPONS"]}}`, want{outcome: `"declined"`}},
		{"any other is kept and pointed out", brief("x") + `, "facts": {"topics": ["tobaco"]}`,
			want{fact + "topics": `["tobaco"]`, "explain.0.notes.0": `"the topic tobaco is not among the rulebook's topics"`}},
	})
}

func TestAMisspelledChannelOrPlaceIsAFaultyCall(t *testing.T) {
	decider := newComposer(t, doors, composer.Options{})
	for list, item := range map[string]string{"channels": "CTV", "countries": "us", "regions": "us-ca"} {
		given := map[string]any{list: []string{item}}
		for _, call := range []composer.Call{{Facts: given}, {Known: map[string]map[string]any{"p": given}}} {
			call.Request = []byte(`{"brief": "x"}`)
			if _, err := decider.Decide(t.Context(), call); err == nil || !strings.Contains(err.Error(), list+"[0]") {
				t.Errorf("%s: got %v", item, err)
			}
		}
	}
}
