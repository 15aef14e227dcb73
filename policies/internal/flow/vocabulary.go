package flow

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/text/language"

	"github.com/demur-go/demur/internal/document"
	"github.com/demur-go/demur/internal/facts"
	"github.com/demur-go/demur/internal/problem"
)

// vocabulary is the words that a fact can be. A rule that waits for any other never fires.
type vocabulary struct {
	noun     string
	severity problem.Severity
	// remedy returns "" for a word that belongs.
	remedy func(a *analysis, word string) string
}

func among(noun string, choices []string) *vocabulary {
	return &vocabulary{noun, problem.Mistake, func(_ *analysis, word string) string {
		if slices.Contains(choices, word) {
			return ""
		}
		return problem.Choose(word, choices)
	}}
}

func shaped(noun string, severity problem.Severity, belongs func(string) bool, remedy string) *vocabulary {
	return &vocabulary{noun, severity, func(_ *analysis, word string) string {
		if belongs(word) {
			return ""
		}
		return remedy
	}}
}

var (
	topics = &vocabulary{"topic", problem.Mistake, func(a *analysis, word string) string {
		if _, defined := a.Topics[word]; defined || !a.Whole {
			return ""
		}
		if near := problem.Nearest(word, slices.Sorted(maps.Keys(a.Topics))); near != "" {
			return fmt.Sprintf("did you mean %q?", near)
		}
		return fmt.Sprintf("add its phrases under `topics`, or `%s: []` if the seller agent supplies it", word)
	}}
	channels = among("channel", facts.Channels)
	dates    = shaped("date", problem.Fatal, isDate, "write it as 2027-03-01, since dates are compared as text")
	anything = shaped("", problem.Advice, func(string) bool { return true }, "")

	vocabularies = map[string]*vocabulary{
		"topics": topics, "channels": channels, "today": dates, "start": dates, "end": dates,
		"task":      among("task", facts.Tasks),
		"countries": shaped("country", problem.Mistake, isCountry, "use a code from ISO 3166-1, such as US or GB"),
		"regions":   shaped("region", problem.Mistake, regexp.MustCompile(`^[A-Z]{2}-[A-Z0-9]{1,3}$`).MatchString, "use a code from ISO 3166-2, such as US-CA"),
		"currency":  shaped("currency", problem.Mistake, regexp.MustCompile(`^[A-Z]{3}$`).MatchString, "use a code from ISO 4217, such as USD"),
		"brand":     shaped("brand", problem.Mistake, regexp.MustCompile(`^[^A-Z\s/:@]+$`).MatchString, "use a bare domain in lower case, such as acme.example"),
	}
)

// isDate accepts a month or a year too, as they sort rightly beside a date.
func isDate(word string) bool {
	for _, layout := range []string{time.DateOnly, "2006-01", "2006"} {
		if _, err := time.Parse(layout, word); err == nil {
			return true
		}
	}
	return false
}

func isCountry(word string) bool {
	region, err := language.ParseRegion(word)
	return err == nil && len(word) == 2 && word == strings.ToUpper(word) && region.IsCountry() && word != "UK"
}

// vocabularyOf returns the vocabulary that all the facts among vs share, or nil if there are none.
func vocabularyOf(vs values) (shared *vocabulary) {
	for _, v := range vs {
		if v.form != fact && v.form != computed {
			continue
		}
		own := anything
		if v.fact != nil && vocabularies[v.fact.Name] != nil {
			own = vocabularies[v.fact.Name]
		}
		if shared != nil && shared != own {
			return anything
		}
		shared = own
	}
	return shared
}

// matchVocabulary holds the words that a fact is matched with against the fact's vocabulary.
func (a *analysis) matchVocabulary(known, words values, at problem.Place) {
	expected := vocabularyOf(known)
	if expected == nil {
		return
	}
	for _, word := range words {
		a.expectWord(word, expected, known, at)
	}
}

func (a *analysis) expectWord(word *value, expected *vocabulary, also values, at problem.Place) {
	if text, ok := word.scalar.(ast.String); ok && !word.isDefault {
		if word.at.File != "" {
			at = word.at
		}
		a.checkWord(string(text), []*vocabulary{expected}, also, at)
	} else if word.form == data {
		d := &word.cells.demands
		if d.note(at); !slices.Contains(d.vocabularies, expected) {
			d.vocabularies, d.also = append(d.vocabularies, expected), append(d.also, also...)
		}
	}
}

// checkWord reports a word that is in none of the vocabularies, and is none of the other values.
func (a *analysis) checkWord(word string, expected []*vocabulary, also values, at problem.Place) {
	if spells(word, "", "*", "default", "all", "any", "other") ||
		slices.ContainsFunc(expected, func(v *vocabulary) bool { return v.remedy(a, word) == "" }) ||
		slices.ContainsFunc(also, func(v *value) bool {
			return v.scalar == ast.String(word) || v.form == data && expected[0] != dates && v.cells.holds(word)
		}) {
		return
	}
	if what, _ := document.Pasted(word); what != "" {
		a.checkPasted(word, at)
		return
	}
	message := fmt.Sprintf("unknown %s %q", expected[0].noun, word)
	if expected[0] == dates {
		message = fmt.Sprintf("%q is not a date", word)
	}
	a.problems.Add(expected[0].severity, at, message, expected[0].remedy(a, word))
}

func (c *cells) holds(word string) bool {
	if c.words == nil {
		c.words = map[string]bool{}
		for _, node := range c.nodes {
			c.words[node.Value] = true
		}
	}
	return c.words[word]
}
