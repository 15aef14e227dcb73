package screen

import (
	"encoding/json"
	"errors"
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
