package read

import (
	"strconv"
	"strings"

	"github.com/demur-go/demur/internal/facts"
)

// credit records the field that a fact came from.
func (r *reading) credit(fact, value, field string) {
	r.Sources = append(r.Sources, facts.Source{Fact: fact, Value: value, Field: field})
}

// creditAll records that each fact of a change came from one object of the call.
func (r *reading) creditAll(change facts.Change, object string) {
	for _, name := range facts.NumberNames {
		if change.Numbers[name] != nil {
			r.credit(name, "", object+"."+name)
		}
	}
	for _, name := range facts.ListNames {
		for _, item := range change.Lists[name] {
			r.credit(name, item, object+"."+name)
		}
	}
	if change.Flight != (facts.Flight{}) {
		r.credit("flight", "", object+".flight")
	}
	if change.Brand != "" {
		r.credit("brand", "", object+".brand")
	}
}

func (r *reading) ownFigure(figure *float64) {
	if figure != nil {
		r.Own = append(r.Own, strconv.FormatFloat(*figure, 'f', -1, 64))
	}
}

// ownID lets an id be said back to the buyer. A name sent in place of an id could be a guess at a
// secret, so it is treated as the buyer's text instead.
func (r *reading) ownID(id string) {
	if _, isKnown := r.setting.Known[id]; isKnown || strings.ContainsAny(id, "0123456789_") && !strings.Contains(id, " ") {
		r.Own = append(r.Own, id)
	} else {
		r.heard(id)
	}
}

func (r *reading) heard(text string) {
	if r.Text != "" {
		r.Text += "\n"
	}
	r.Text += text
}
