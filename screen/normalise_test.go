package screen

import (
	"strings"
	"testing"
	"unicode/utf8"
)

var normalCases = map[string]string{
	"Brückner Großvik Søndre":  "Bruckner Grossvik Sondre",
	"Nоrvаntіs Κing 𝐀𝐮 Ｑｕ ⓐ":   "Norvantis King Au Qu a",
	"a\u200b\u00adb \u00a0\tc": "ab c",
	"%4Eor%C3%BC %2541 12%":    "Noru A 12%",
	"\U000e0068\U000e0069":     "hi",
	"３８．５ ٣٨ 38½ HL‑1":         "38.5 38 38.5 HL-1",
	"ドル ﬁt":                    "ドル fit",
}

func TestNormalise(t *testing.T) {
	for text, want := range normalCases {
		if got := normalise(text); got != want {
			t.Errorf("normalise(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzNormalise(f *testing.F) {
	for text := range normalCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := normalise(text)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, isInvisible) || strings.ContainsAny(got, "\n\t\x00") {
			t.Fatalf("%q is not visible text on one line", got)
		}
		// Folding can spell a new escape, as ％ does, and spaces may end up side by side.
		if again := normalise(got); !strings.ContainsAny(got, `%\`) && strings.Join(strings.Fields(again), " ") != strings.Join(strings.Fields(got), " ") {
			t.Fatalf("%q becomes %q, and then %q", text, got, again)
		}
		var rebuilt strings.Builder
		for _, token := range appendTokens(nil, got, 0) {
			rebuilt.WriteString(got[token.start:token.end])
		}
		if rebuilt.String() != strings.ReplaceAll(got, " ", "") {
			t.Fatalf("the tokens of %q add up to %q", got, rebuilt.String())
		}
	})
}
