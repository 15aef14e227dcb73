package screen

import (
	"strings"
	"testing"
	"unicode/utf8"
)

var splitCases = []string{
	"One. |Two! |Three? |Four",
	"Ask Dr. Okafor or J. Smith, e.g. today. |Thanks.",
	"Not in the U.S. next month. |Not in the U.S. |Try Canada.",
	"It airs at 7 p.m. Eastern. |It costs approx. 17.25 more.",
	`She said "no." |Then... well, nothing… |Sorry.`,
	"Options:\n|1. Raise it.\n|2. Wait\n|- Or not",
	"A line that was\nwrapped at\n38.50 here.\n\n|next",
	"We liked plan B. |Lee said no. |52 is No. 1.",
	"we can't. |the rest is lower case.",
	"Ab dem 12. März geht es, z.B. mit 4,2 Mio. Kontakten. |Danke.",
	"« Non. » |¿Por qué? |¡No!",
	"ありがとう。|できません。",
	"See a.example/b.html?c=1. |Done.",
}

func TestSplitSentences(t *testing.T) {
	for _, marked := range splitCases {
		text := strings.ReplaceAll(marked, "|", "")
		got, last := "", 0
		for _, at := range splitSentences(text)[1:] {
			got, last = got+text[last:at.start]+"|", at.start
		}
		if got += text[last:]; got != marked {
			t.Errorf("got %q, want %q", got, marked)
		}
	}
}

func FuzzSplitSentences(f *testing.F) {
	for _, marked := range splitCases {
		f.Add(strings.ReplaceAll(marked, "|", ""))
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, at := range splitSentences(text) {
			if at.start < end || at.end <= at.start || strings.TrimSpace(text[end:at.start]) != "" {
				t.Fatalf("%v after %d loses or repeats text", at, end)
			}
			sentence := text[at.start:at.end]
			if utf8.ValidString(text) && (!utf8.ValidString(sentence) || strings.TrimSpace(sentence) != sentence) {
				t.Fatalf("%q is not cut between characters and trimmed", sentence)
			}
			end = at.end
		}
		if strings.TrimSpace(text[end:]) != "" {
			t.Fatalf("the end %q is lost", text[end:])
		}
	})
}
