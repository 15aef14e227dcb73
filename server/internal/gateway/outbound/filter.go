package outbound

import (
	"slices"
	"strings"
	"unicode"

	"github.com/demur-go/demur/internal/phrasebook"
	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/screen"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

const (
	maxReason      = 2000
	maxSuggestion  = 1000
	maxSuggestions = 20
	// maxTextBytes is the longest text that is screened. A longer one is dropped whole.
	maxTextBytes = 32 << 10
	// maxOwn is how many figures and ids a request can have said back. With more, a buyer could
	// send every likely price and see which one is repeated.
	maxOwn = 32
)

// Audience is what the buyer sent in one brief, purchase or refinement.
type Audience struct {
	// ProposalID is the source of a refinement.
	ProposalID string
	// Own holds its figures and ids, which may be said back. Text is its free text.
	Own  []string
	Text string
}

// Filter screens the answer to one request. It is for one goroutine.
type Filter struct {
	book *rules.Book
	// audiences is called only once there is something to screen.
	audiences func() []Audience
	through   *screen.Screen
	dropped   *[]string
}

// New returns a filter that treats upstream's words as live wording for these audiences.
func New(book *rules.Book, audiences func() []Audience) *Filter {
	return &Filter{book: book, audiences: audiences, dropped: new([]string)}
}

// Dropped names the checks that have dropped something. It is safe to log.
func (f *Filter) Dropped() []string { return slices.Compact(slices.Sorted(slices.Values(*f.dropped))) }

// forProposal allows only the figures of one refinement, but still knows all of the buyer's text.
func (f *Filter) forProposal(id string) *Filter {
	return &Filter{book: f.book, dropped: f.dropped, audiences: func() []Audience {
		all := slices.Clone(f.audiences())
		for i := range all {
			if all[i].ProposalID != id {
				all[i].Own = nil
			}
		}
		return all
	}}
}

// allowing lets more names be said.
func (f *Filter) allowing(names []string) *Filter {
	wider := *f
	wider.through = f.screen().With(screen.Call{Allow: names})
	return &wider
}

func (f *Filter) screen() *screen.Screen {
	if f.through == nil {
		var own, texts []string
		for _, audience := range f.audiences() {
			own, texts = append(own, audience.Own...), append(texts, audience.Text)
		}
		if own = slices.Compact(slices.Sorted(slices.Values(own))); len(own) > maxOwn {
			own = nil
		}
		f.through = f.book.Screen.With(screen.Call{Allow: own, BuyerText: strings.Join(texts, "\n")})
	}
	return f.through
}

func (f *Filter) clean(text string) (screen.Text, bool) {
	if len(text) > maxTextBytes {
		*f.dropped = append(*f.dropped, "length")
		return screen.Text{}, false
	}
	cleaned, findings := f.screen().Clean(text)
	for _, finding := range findings {
		*f.dropped = append(*f.dropped, finding.Check)
	}
	return cleaned, len(findings) == 0
}

// wording is a stand-in that is worked out only if it is needed. A nil one leaves the key out.
type wording func() screen.Text

// text returns what the screen leaves of a string, or else the stand-in.
func (f *Filter) text(value *rawjson.Value, limit int, standIn wording) *rawjson.Value {
	cleaned, _ := f.clean(value.Text())
	if cleaned = cleaned.Cut(limit); cleaned.IsZero() {
		if standIn == nil {
			return nil
		}
		cleaned = standIn()
	}
	return rawjson.From(cleaned)
}

// suggestions never leaves none where there were some, since that would make a fixable decline final.
func (f *Filter) suggestions(list *rawjson.Value) *rawjson.Value {
	if list.Len() == 0 && !list.IsString() {
		return nil
	}
	var kept []*rawjson.Value
	for _, each := range append([]*rawjson.Value{list}, list.Items()...) {
		if each.IsString() && len(kept) < maxSuggestions {
			if cleaned := f.text(each, maxSuggestion, nil); cleaned != nil {
				kept = append(kept, cleaned)
			}
		}
	}
	if kept == nil {
		kept = append(kept, rawjson.From(f.suggestion("contact_sales")()))
	}
	return rawjson.Array(kept...)
}

func (f *Filter) fixed(message phrasebook.Message) wording {
	return func() screen.Text { return Fixed(f.book, message) }
}

func (f *Filter) suggestion(action string) wording {
	return func() screen.Text {
		return f.book.FirstClean(f.book.Screen, phrasebook.New(f.book.Seller.Language, f.book.Seller.Currency).Suggestion(action))
	}
}

// Fixed words a message in the seller's language, in a way that gives none of its secrets away.
func Fixed(book *rules.Book, message phrasebook.Message) screen.Text {
	return book.FirstClean(book.Screen, phrasebook.Fixed(book.Seller.Language, message))
}

// isHarmless reports whether a name, a path or an id that the protocol needs holds no secret term.
// The other checks would drop it for its shape alone.
func (f *Filter) isHarmless(token string) bool {
	if len(token) > maxReason || strings.ContainsFunc(token, unicode.IsSpace) {
		return false
	}
	_, findings := f.screen().Clean(token)
	if slices.ContainsFunc(findings, func(finding screen.Finding) bool { return finding.Check == "terms" }) {
		*f.dropped = append(*f.dropped, "terms")
		return false
	}
	return true
}

// asked keeps the constraints and product ids that a result lists, if they are no more than names.
func (f *Filter) asked(list *rawjson.Value) *rawjson.Value {
	list.Rewrite(func(key string, value *rawjson.Value) *rawjson.Value {
		if key == "" && slices.Contains([]string{"total_budget", "cpm", "impressions", "flight"}, value.Text()) {
			return value
		}
		if change := value.Text(); (change == "include" || change == "omit") && (f.isOwn(key) || f.isHarmless(key)) {
			return value
		}
		return nil
	})
	if list.Len() == 0 {
		return nil
	}
	return list
}

// isOwn reports whether the buyer sent this very id. To drop one would confirm that it is a secret.
func (f *Filter) isOwn(id string) bool {
	return slices.ContainsFunc(f.audiences(), func(audience Audience) bool {
		return audience.ProposalID == id || slices.Contains(audience.Own, id) || slices.Contains(strings.Split(audience.Text, "\n"), id)
	})
}
