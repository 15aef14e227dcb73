package policies_test

import (
	"strings"
	"testing"
)

func TestWordingIsWithheldIfAConfidentialValueFlowsIntoIt(t *testing.T) {
	const data = `public: {least: 7000, why: {mattresses: Sold.}}
confidential:
  year: 2000
  launch: 2027-06-14
  days: 21
  category: mattresses
  sold: [beds, sofas]
  holders: {beds: someone}
  least: {ctv: 7000, olv: 21}`
	for wording, said := range map[string]string{
		`sprintf("At least %v.", [data.confidential.year])`:                       "",
		`$"Not before {data.confidential.launch}."`:                               "",
		`sprintf("%v weeks.", [data.confidential.days / 7])`:                      "",
		`sprintf("%v days for %s.", [data.confidential.days, input.brand])`:       "",
		`concat(" ", ["We sold", upper(data.confidential.category)])`:             "",
		`concat(", ", {s | some s in data.confidential.sold})`:                    "",
		`concat(", ", object.keys(data.confidential.holders))`:                    "",
		`split(data.confidential.launch, "-")[0]`:                                 "",
		`data.confidential.category`:                                              "",
		`say(data.confidential.category)`:                                         "",
		`object.get(input.seller, "absent", say(data.confidential.category))`:     "",
		`sprintf("At least %v.", [data.confidential.least[input.channels[1]]])`:   "",
		`branded with input.brand as data.confidential.category`:                  "",
		`sprintf("At least %v.", [data.confidential.least[input.channels[0]]])`:   "At least 7000.",
		`sprintf("At least %v.", [data.confidential.least.ctv])`:                  "At least 7000.",
		`object.get(input.seller, "why", say(data.confidential.category))`:        "Mine.",
		`data.public.why[data.confidential.category]`:                             "Sold.",
		`[say(c) | some c, n in data.confidential.least; n > 99; input.brand][0]`: "We sold ctv.",
	} {
		rego := saying(`"reason": w, "suggestions": [{"action": "contact_sales", "hint": w}], "cite": {"title": w}`, "w := "+wording) +
			`say(x) := sprintf("We sold %s.", [x])` + "\nbranded := say(input.brand)"
		rulebook := mustLoad(t, folder(rego, data))
		for range 2 { // The second answer comes from the memo.
			got := mustEvaluate(t, rulebook, `{"brand": "a.example", "channels": ["ctv", "olv"], "seller": {"why": "Mine."}}`).Declines[0]
			withheld := said == ""
			if got.Reason.Text != said || got.Suggestions[0].Hint.Text != said || (got.Cite == nil) != withheld ||
				strings.Contains(got.Note, "reason withheld: data.confidential") != withheld || strings.Contains(got.Note, "hint withheld") != withheld {
				t.Errorf("%s: got %+v, want %q", wording, got, said)
			}
		}
	}
}
