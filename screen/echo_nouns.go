package screen

import "strings"

// germanTradeNouns holds words, as normalised, that a brief and its answer are bound to share.
// German capitalises every noun, so that is no sign of a name in these.
var germanTradeNouns = func() map[string]bool {
	nouns := map[string]bool{}
	for noun := range strings.FieldsSeq(`
		anfrage angebot angebote anzeige anzeigen auftrag briefing buchung budget budgets daten datum dank display etat
		euro exklusivitat format formate frequenz impressionen impressions inventar jahr kampagne kampagnen kanal kanale
		kategorie konditionen kontakte kunde kunden laufzeit land lander marke markt mediaplan mindestbudget monat monate
		nachlass paket pakete platzierung platzierungen podcast podcasts preis preise produkt produkte programm quartal
		rabatt radio region regionen reichweite segment segmente spot spots start tag tage targeting termin termine thema
		themen umfeld umfelder verfugbarkeit video volumen vorschlag werbemittel werbung woche wochen zeitraum ziel
		zielgruppe zielgruppen januar februar marz april mai juni juli august september oktober november dezember
		fruhjahr sommer herbst winter`) {
		nouns[noun] = true
	}
	return nouns
}()
