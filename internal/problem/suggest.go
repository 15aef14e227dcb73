package problem

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxListed is the most choices that a remedy spells out.
const maxListed = 24

// Nearest returns the choice that word is most likely a misspelling of, or "" if none is close.
func Nearest(word string, choices []string) string {
	folded := fold(word)
	best, limit := "", 1
	if len(folded) >= 7 {
		limit = 2
	}
	for _, choice := range choices {
		other := fold(choice)
		if choice == word || len(other) > len(folded)+limit || len(folded) > len(other)+limit {
			continue
		}
		distance := levenshtein.ComputeDistance(folded, other)
		if distance == 2 && swapped(folded, other) {
			distance = 1
		}
		if distance < limit || distance == limit && (best == "" || choice < best) {
			best, limit = choice, distance
		}
	}
	return best
}

// Choose is the remedy for a word that is not one of the choices.
func Choose(word string, choices []string) string {
	if near := Nearest(word, choices); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	switch {
	case len(choices) == 0:
		return "define it, or remove it"
	case len(choices) > maxListed:
		return "use one of " + strings.Join(choices[:maxListed], ", ") + ", ..."
	}
	return "use one of " + strings.Join(choices, ", ")
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(word string) string { return separators.Replace(strings.ToLower(word)) }

// swapped reports whether a and b differ only in the order of two neighbouring letters.
func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
