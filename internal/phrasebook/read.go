package phrasebook

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Number is a number found in a text, at the bytes from Start to End.
type Number struct {
	Value      float64
	Start, End int
}

var (
	numberPattern = regexp.MustCompile(`(?i)(\d{1,3}(?:[ \x{a0}\x{202f}\x{2009}'’]\d{3}\b)+(?:[.,]\d+)?|\d+(?:[.,]\d+)*)` +
		`(?:(k|mm|m|bn)\b|[ \x{a0}](thousand|tausend|tsd|mille|mil|millions?|millionen|millones|millón|mio|billion|milliarden?|milliards?|mrd)\b)?`)
	ungroup = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "\u2009", "", "'", "", "’", "")
)

// Read finds the numbers that a text gives in digits, such as 25,000, 38.50 or 1.2 million. The
// notation settles what 25.000 means. Digits that are no number, such as 1.2.3, have the value NaN.
func (n Notation) Read(text string) []Number {
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	var numbers []Number
	for _, at := range numberPattern.FindAllStringSubmatchIndex(text, -1) {
		digits := n.plain(ungroup.Replace(text[at[2]:at[3]]))
		value, err := strconv.ParseFloat(digits+exponent(strings.ToLower(strings.Trim(text[at[3]:at[1]], " \u00a0"))), 64)
		if err != nil {
			value = math.NaN()
		}
		numbers = append(numbers, Number{value, at[0], at[1]})
	}
	return numbers
}

// Values returns the numbers in a text: those in digits, and small ones in words.
func (b *Book) Values(text string) []float64 {
	var values []float64
	for _, number := range b.notation.Read(text) {
		values = append(values, number.Value)
	}
	// A hyphen joins, so that "twenty-five" is not five.
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }) {
		if i := slices.IndexFunc(b.phrases.Figures.Words, func(w string) bool { return strings.EqualFold(w, word) }); i >= 0 {
			values = append(values, float64(i+2))
		}
	}
	return values
}

// plain rewrites digits with a decimal point and no grouping.
func (n Notation) plain(digits string) string {
	last := strings.LastIndexAny(digits, ".,")
	if last < 0 {
		return digits
	}
	mark, whole, tail := digits[last:last+1], digits[:last], digits[last+1:]
	other := map[string]string{".": ",", ",": "."}[mark]
	switch {
	case strings.Contains(whole, other):
		return strings.ReplaceAll(whole, other, "") + "." + tail
	case len(tail) == 3 && whole != "0" && (mark != n.Decimal || strings.Contains(whole, mark)):
		return strings.ReplaceAll(digits, mark, "")
	}
	return whole + "." + tail
}

func exponent(scale string) string {
	switch scale {
	case "":
		return ""
	case "k", "thousand", "tausend", "tsd", "mille", "mil":
		return "e3"
	case "bn", "billion", "milliarde", "milliarden", "milliard", "milliards", "mrd":
		return "e9"
	}
	return "e6"
}
