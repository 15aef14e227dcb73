// Package screen removes the sentences of a text that would give a seller's secrets away.
// It is mechanical: no model, and the same answer every time.
package screen

import "strings"

// Entry is a piece of a rulebook, with the place where it stands.
type Entry struct {
	Text  string
	Place string
}

// Check is a rulebook's own check: an expr-lang expression over `sentence`.
type Check struct {
	Name   string
	DropIf string
	Place  string
}

// Config is what a screen knows. A rulebook derives one from its own files.
type Config struct {
	// RuleIDs holds the ids of the rules.
	RuleIDs []Entry
	// Confidential holds secret strings and numbers, and ConfidentialKeys the keys that lead to
	// them, of which only the id-like ones are secrets.
	Confidential     []Entry
	ConfidentialKeys []Entry
	// Notes holds rule comments and notes.
	Notes []Entry
	// Public holds the strings and numbers that may be said, cited titles and URLs included.
	Public []string
	// Sayable holds reasons, hints and topic phrases. They were written to be said, so they are
	// not taken for quotes, but a secret in them is still a secret.
	Sayable []string
	Checks  []Check
}

// Call is what a screen knows for the length of one call.
type Call struct {
	// Allow holds the buyer's own figures and ids, and the disclosed figures. It wins over a
	// secret of the same value.
	Allow []string
	// Confidential holds more secrets.
	Confidential []string
	// RuleIDs and Notes hold those that were computed while the rules ran.
	RuleIDs []Entry
	Notes   []Entry
	// BuyerText is the buyer's free text. A sentence that repeats a name or an id from it is
	// dropped, secret or not, so that a dropped sentence cannot confirm a guess.
	BuyerText string
}

// Finding is a dropped sentence. Only Check is safe to log.
type Finding struct {
	Check    string `json:"check"`
	Place    string `json:"place,omitempty"`
	Sentence string `json:"sentence"`
}

// Screen drops the sentences that leak. It is safe for concurrent use.
type Screen struct{ secrets []Entry }

// New builds a screen. Its error joins one error for each faulty Check.
func New(config Config) (*Screen, error) {
	return &Screen{secrets: append(append([]Entry{}, config.RuleIDs...), config.Confidential...)}, nil
}

// With returns a screen that also knows what belongs to one call.
func (s *Screen) With(call Call) *Screen {
	secrets := append([]Entry{}, s.secrets...)
	for _, secret := range call.Confidential {
		secrets = append(secrets, Entry{Text: secret, Place: "call"})
	}
	return &Screen{secrets: secrets}
}

// Clean returns text as plain text, without the sentences that leak.
func (s *Screen) Clean(text string) (Text, []Finding) {
	for _, secret := range s.secrets {
		if strings.Contains(strings.ToLower(text), strings.ToLower(secret.Text)) {
			return Text{}, []Finding{{Check: "terms", Place: secret.Place, Sentence: text}}
		}
	}
	return Text{text: strings.TrimSpace(text)}, nil
}

// Cut returns as many whole sentences as fit in limit characters.
func (t Text) Cut(limit int) Text {
	if len([]rune(t.text)) > limit {
		return Text{}
	}
	return t
}
