package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// emphasisMarks are Markdown's marks for emphasis and code. They stay in the output, so the checks
// must read a sentence both as a renderer shows it and as it was typed.
const emphasisMarks = "*_~`"

// trimEmphasis removes the marks around words, on which both readings agree.
func trimEmphasis(text string) string { return removeEmphasis(text, false) }

// fuseEmphasis also removes those inside a word, as in "Nor**van**tis".
func fuseEmphasis(text string) string { return removeEmphasis(text, true) }

func removeEmphasis(text string, insideWords bool) string {
	if !strings.ContainsAny(text, emphasisMarks) {
		return text
	}
	var out strings.Builder
	before := ' '
	for {
		start := strings.IndexAny(text, emphasisMarks)
		if start < 0 {
			return out.String() + text
		}
		if start > 0 {
			before, _ = utf8.DecodeLastRuneInString(text[:start])
		}
		rest := strings.TrimLeft(text[start:], emphasisMarks)
		marks, after := text[start:len(text)-len(rest)], ' '
		if rest != "" {
			after, _ = utf8.DecodeRuneInString(rest)
		}
		out.WriteString(text[:start])
		// A lone tilde means "about", a mark between spaces is a bullet, and ids have underscores.
		inside := isWordRune(before) && isWordRune(after)
		if marks == "~" || before == ' ' && after == ' ' || inside && (!insideWords || strings.Trim(marks, "_") == "") {
			out.WriteString(marks)
		}
		text = rest
	}
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
