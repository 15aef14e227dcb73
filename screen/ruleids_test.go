package screen

import "testing"

func TestRuleIDsInEverydayWords(t *testing.T) {
	s := mustNew(t, Config{
		RuleIDs: entries("sold_out", "flight_too_brief", "no_gambling", "capacity", "credit_hold", "late_payer"),
		Sayable: []string{"The flight is too brief.", "gambling", "Blocked by credit_hold.", "The late payer rule applies."},
	})
	wantKept(t, s, `
		May is sold out.
		Sold out, we're afraid.
		Avoid the sold-out weeks.
		We find the flight too brief.
		We carry no gambling advertising.
		We have no capacity in May.`)
	wantDropped(t, s, "terms", `
		It was sold_out.
		It was soldOut.
		It was sold-out.
		It was SOLD OUT.
		It came back "sold out".
		Reason code: sold out.
		The sold out rule applies.
		Rule flight too brief applies.
		Our capacity rule applies.
		It was s0ld 0ut.
		There is a credit hold.
		You are a late payer.`)
}

func TestRuleIDThatIsAlsoPublic(t *testing.T) {
	s := mustNew(t, Config{
		RuleIDs: entries("minimum_budget", "morning_tide"),
		Public:  []string{"minimum_budget", "Morning Tide", "https://a.example/minimum_budget"},
	})
	wantKept(t, s, `
		minimum_budget
		This is below our minimum budget.
		See https://a.example/minimum_budget for more.
		Try "Morning Tide" instead.`)
	wantDropped(t, s, "terms", `
		Declined under minimum_budget.
		The minimum budget rule applies.
		It was morning_tide.`)
}
