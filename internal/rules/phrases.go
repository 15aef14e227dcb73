package rules

import (
	"strings"

	"github.com/demur-go/demur/screen"
)

// FirstClean returns the first variant of a phrase that passes a screen whole. If none does, it
// returns the generic decline, which passed the rulebook's screen at load.
func (b *Book) FirstClean(through *screen.Screen, variants []string) screen.Text {
	for _, variant := range variants {
		if text, dropped := through.Clean(variant); len(dropped) == 0 && !text.IsZero() {
			return text
		}
	}
	return b.Generic
}

// CleanOwn screens a message that demur wrote itself, whose field names and limits are no secrets.
func CleanOwn(by *screen.Screen, message string) screen.Text {
	var allow []string
	for word := range strings.FieldsSeq(message) {
		if word = strings.TrimRight(word, ",."); strings.ContainsAny(word, "_.[/-0123456789") {
			allow = append(allow, word)
		}
	}
	text, _ := by.With(screen.Call{Allow: allow}).Clean(message)
	return text
}
