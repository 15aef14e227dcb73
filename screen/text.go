package screen

import (
	"encoding/json"
	"errors"
	"unicode/utf8"
)

// Text is wording that has passed a screen. Only this package can construct one, and its zero
// value stands for no wording at all.
type Text struct{ text string }

// String returns the wording.
func (t Text) String() string { return t.text }

// IsZero reports whether there is no wording.
func (t Text) IsZero() bool { return t.text == "" }

// MarshalJSON writes the wording as a string, and refuses the zero value.
func (t Text) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return nil, errors.New("screen: the zero Text has not been screened")
	}
	return json.Marshal(t.text)
}

// Cut returns as many whole sentences as fit in limit characters.
func (t Text) Cut(limit int) Text {
	if utf8.RuneCountInString(t.text) <= limit {
		return t
	}
	end, length := 0, 0
	for _, sentence := range splitSentences(t.text) {
		if length += utf8.RuneCountInString(t.text[end:sentence.end]); length > limit {
			break
		}
		end = sentence.end
	}
	return Text{text: t.text[:end]}
}
