package phrasebook

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Notation is how a language writes numbers.
type Notation struct{ Thousands, Decimal string }

// pointRegions are where Spanish has a decimal point, so that 25.000 would be read as 25.
var pointRegions = []string{"mx", "us", "pr", "gt", "hn", "ni", "pa", "sv", "do", "pe", "419"}

var symbols = map[string]string{"USD": "$", "EUR": "€", "GBP": "£"}

func notationOf(tag string) Notation {
	language, _ := Language(tag)
	_, region := splitTag(tag)
	switch {
	case language == "fr":
		return Notation{" ", ","}
	case language == "de", language == "es" && !slices.Contains(pointRegions, region):
		return Notation{".", ","}
	}
	return Notation{",", "."}
}

// write gives every digit of value, and at least the given number of decimals if it has any.
func (n Notation) write(value float64, decimals int) string {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(value), 'f', -1, 64), ".")
	var out strings.Builder
	if value < 0 {
		out.WriteByte('-')
	}
	for i := range len(whole) {
		if i > 0 && (len(whole)-i)%3 == 0 {
			out.WriteString(n.Thousands)
		}
		out.WriteByte(whole[i])
	}
	if fraction != "" {
		out.WriteString(n.Decimal + fraction + strings.Repeat("0", max(0, decimals-len(fraction))))
	}
	return out.String()
}

func (b *Book) money(value float64, currency string) string {
	number, symbol := b.notation.write(value, 2), symbols[currency]
	switch {
	case currency == "":
		return number
	case b.language == "en" && symbol != "":
		return symbol + number
	case b.language == "en":
		return currency + " " + number
	case currency == "EUR":
		return number + " €"
	}
	return number + " " + currency
}
