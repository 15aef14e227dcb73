package screen

import "testing"

func TestEmphasisStaysAndHidesNothing(t *testing.T) {
	s := harborlight(t)
	wantKept(t, s, "**Unfortunately**, _this_ is ~~not~~ `final`.\n"+`
		Our minimum is **$25,000**.
		We **cannot** guarantee delivery.
		See __https://harborlight.example/ad-standards__.
		That week is **un**available.
		Wir danken allen Kund*innen und Leser*innen.`)
	for _, leak := range lines(`
		Ask Nor**van**tis.
		Do ask*norvantis*today.
		Try 3**8**.5 next.
		We **will** _accept_ it.
		We guaran**tee** May.
		Our *rule* *engine* said so.
		It was _credit_hold_.
		**Mr.** Achebe of Norvantis said so.`) {
		if text, _ := s.Clean(leak); !text.IsZero() {
			t.Errorf("%q left %q", leak, text)
		}
	}
	if text, _ := s.Clean("**Sorry.** Velmora said no. _Try June._"); text.String() != "**Sorry.** _Try June._" {
		t.Errorf("got %q", text)
	}
}

func TestNoLinkCarriesAnAddress(t *testing.T) {
	s := harborlight(t)
	wantDropped(t, s, "shapes", `
		See [this]( //elsewhere ) now.
		See ![a [b] c](//elsewhere) now.
		See [this](https://harborlight.example/ad-standards(x)) now.
		[this]: //elsewhere
		See **[this](https://elsewhere.example)** now.
		See https://harborlíght.example/ad-standards for more.`)
	wantKept(t, s.With(Call{Allow: []string{"https://müller.example/a"}}), `
		We’ve read müller.example.
		Voilà : “https://harborlight.example/ad-standards”.`)
}
