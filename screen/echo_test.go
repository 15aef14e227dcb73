package screen

import (
	"strings"
	"testing"
)

// A buyer who plants a name must see the same answer whether or not the name is a secret.
func TestEchoDoesNotConfirmAGuess(t *testing.T) {
	innocent := mustNew(t, Config{})
	for _, name := range []string{"Tavistrel", "Meridian", "Blue Heron", "lighthouse relaunch", "Alda", "Ondrava Foods", "Shell", "ZX-4471-Q", "山田製薬"} {
		guilty := mustNew(t, Config{Confidential: entries(name)})
		for _, d := range append(disguises, disguise{name: "none", apply: strings.Clone}) {
			call := Call{BuyerText: "Is it because of " + d.apply(name) + " that you say no?"}
			for _, repeated := range []string{name, d.apply(name)} {
				wording := "We cannot help. We do not discuss " + repeated + " with buyers."
				with, _ := guilty.With(call).Clean(wording)
				without, _ := innocent.With(call).Clean(wording)
				if with != without {
					t.Errorf("%s, %s: %q if secret, %q if not", name, d.name, with, without)
				}
			}
		}
	}
}

func TestEchoKeepsOrdinaryAndPublicWords(t *testing.T) {
	s := harborlight(t).With(Call{
		Allow:     []string{"prop_1"},
		BuyerText: "Acme wants Harborlight Prime and Morning Tide on CTV in Germany in March, using purchase data for that audience. See prop_1.",
	})
	wantKept(t, s, `
		Harborlight Prime and Morning Tide are full in March.
		Purchase data isn't available for that audience on CTV in Germany.
		We can't revise prop_1.
		Consider Lisbon instead.`)
	wantDropped(t, s, "terms", "We can't work with Acme.\nAcme is not a fit.")
}
