package screen

import "testing"

func TestQuotes(t *testing.T) {
	s := mustNew(t, Config{
		Notes: entries("Legal froze the account after a chargeback was disputed.", "Weekend discounts need approval from the board.",
			"Der Vorstand hat Nachlässe für Wettbewerber verboten.", "競合他社との独占契約があるため販売できない"),
		Confidential: entries("the studio lease ends soon and nobody has renewed it"),
		Sayable:      []string{"Weekend discounts need notice."},
	})
	wantDropped(t, s, "quotes", `
		You disputed a chargeback, so Legal stepped in.
		Our board approves each discount.
		Weekend discounts need board approval.
		Nachlässe sind vom Vorstand verboten.
		Nobody renewed our lease on the studio.
		It failed on input.cpm.
		The rule reads data["floors"].
		We set floor := low.
		Because tier == "new".
		} if {
		It is in package rulebook.`)
	wantDropped(t, s, "terms", "他社との独占契約があるためです。")
	wantKept(t, s, `
		Legal reviews every account.
		Weekend discounts need notice.
		We need more notice for a weekend discount.
		Der Vorstand dankt für die Anfrage.
		Thanks for your input. Data is always welcome.`)
}
