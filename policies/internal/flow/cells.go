package flow

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/demur-go/demur/internal/document"
	"github.com/demur-go/demur/internal/problem"
)

// demands is what the rules ask of some cells. The cells are held against it at the end, as one
// column may be put to several uses, and then a cell need suit only one.
type demands struct {
	// at is a rule that reads the cells.
	at problem.Place
	// kinds holds what the rules need. tolerated holds what they merely test for.
	kinds, tolerated kindSet
	// tested is true if the rules ask for the cells' type before they use them.
	tested bool
	// These are true for cells used with <, as a condition, and with to_number.
	ordered, condition, numeral bool
	// roster is true for a mapping that is looked up by a buyer or a brand.
	roster       bool
	vocabularies []*vocabulary
	// also holds other values that the cells' text may match.
	also values
}

func (d *demands) note(at problem.Place) {
	if d.at.File == "" {
		d.at = at
	}
}

func (d *demands) require(kinds kindSet, at problem.Place) {
	if d.kinds == 0 {
		d.at = at
	}
	d.kinds |= kinds
}

// looksNumeric matches a number as people type it: 25,000 or $38.50 or 12 % or 25k.
var looksNumeric = regexp.MustCompile(`^(?:[A-Z]{3} ?|\p{Sc} ?)?-?\d[\d.,'\x{2019}\x{a0}\x{202f} ]*(?:[kKmM%]|\p{Sc}|[A-Z]{3})?$`)

func isNumeral(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

func spells(text string, words ...string) bool { return slices.Contains(words, strings.ToLower(text)) }

// unsuitable returns the kind that the node should have, if the one that it has cannot work.
func (d *demands) unsuitable(node *document.Node) (document.Kind, bool) {
	if node.Kind == document.Text {
		no := spells(node.Value, "false", "no", "off", "n")
		switch {
		case d.numeral && !isNumeral(node.Value):
			return document.Number, true
		case (d.kinds | d.tolerated).has(document.Text):
			return 0, false
		case d.condition && no, d.tolerated.has(document.Bool) && (no || spells(node.Value, "true", "yes", "on", "y")):
			return document.Bool, true
		case (d.ordered || d.tolerated.has(document.Number)) && looksNumeric.MatchString(node.Value):
			return document.Number, true
		}
	}
	if d.numeral && node.Kind == document.Null { // to_number would make it zero.
		return document.Number, true
	}
	return d.kinds.first(), d.kinds != 0 && !d.condition && !(d.kinds | d.tolerated).has(node.Kind)
}

func (a *analysis) checkCells(c *cells) {
	d := &c.demands
	if d.roster {
		a.result.Rosters = append(a.result.Rosters, c.nodes...)
	}
	a.checkColumns(c)
	if d.at.File == "" || d.tested {
		return
	}
	for _, node := range c.nodes {
		if wanted, wrong := d.unsuitable(node); wrong && !c.areKeys {
			a.problems.Fail(node.Place, fmt.Sprintf("%s is %s, but %s uses it as %s", node.Path(), node.Describe(), d.at, wanted), document.Rewrite(wanted))
		} else if node.Kind == document.Text && len(d.vocabularies) > 0 && (!c.areKeys || c.parent.fields[node.Value] == nil) {
			a.checkWord(node.Value, d.vocabularies, d.also, node.Place)
		}
	}
}

// remarks lists the keys that people add to a row for one another.
var remarks = []string{"note", "notes", "comment", "comments", "description", "name", "id", "owner", "source"}

// checkColumns compares the keys that rules ask rows for with the keys that the rows have.
func (a *analysis) checkColumns(c *cells) {
	if len(c.fields) == 0 || c.items != nil || c == a.root || a.checked[cellsAs{cells: c}] {
		return
	}
	asked := slices.Sorted(maps.Keys(c.fields))
	isTable := slices.Contains(c.path, EveryKey)
	seen := map[string]bool{}
	for _, row := range c.nodes {
		for _, cell := range row.Items() {
			if row.Kind != document.Mapping || c.fields[cell.Key] != nil || seen[cell.Key] || a.readElsewhere(c, cell.Key) {
				continue
			}
			seen[cell.Key] = true
			near := problem.Nearest(cell.Key, asked)
			switch column := c.fields[near]; {
			case near != "" && max(len(near), len(cell.Key)) > 3 && row.Get(near) == nil && column.demands.at.File != "" && len(column.nodes) == 0:
				a.problems.Fail(column.demands.at, fmt.Sprintf("unknown data path: no entry of data.%s has %q, but the one at %s has %q", dotted(c.path), near, cell.Place, cell.Key),
					fmt.Sprintf("did you mean %q here, or %q there?", cell.Key, near))
			case near != "" && max(len(near), len(cell.Key)) > 3 && row.Get(near) == nil && isTable:
				a.problems.Fail(cell.Place, fmt.Sprintf("unknown key %q in %s", cell.Key, row.Path()), fmt.Sprintf("did you mean %q?", near))
			case isTable && !slices.Contains(remarks, cell.Key):
				a.problems.Add(problem.Advice, cell.Place, fmt.Sprintf("no rule reads the key %q in %s", cell.Key, row.Path()), "if it should count, "+problem.Choose(cell.Key, asked))
			}
		}
	}
}

// readElsewhere reports whether another selection of the same rows reads the key.
func (a *analysis) readElsewhere(c *cells, key string) bool {
	return slices.ContainsFunc(a.selections, func(other *cells) bool {
		return (other.fields[key] != nil || other.items != nil && other.kinds.has(document.Mapping) && !other.demands.tested) &&
			slices.EqualFunc(c.path, other.path, func(x, y string) bool { return x == y || x == EveryKey || y == EveryKey })
	})
}
