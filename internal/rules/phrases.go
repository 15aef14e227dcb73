package rules

import "github.com/demur-go/demur/screen"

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
