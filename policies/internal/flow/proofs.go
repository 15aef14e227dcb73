package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// anItem stands for any item of a collection, or key of an object, in the names that it vouches for.
const anItem = "\x00"

// maxCounted bounds the positions of a list that a count proves to be there.
const maxCounted = 8

func (s *scope) prove(name string) {
	s.proven[name]++
	s.clause.proofs = append(s.clause.proofs, name)
}

// vouched returns what the body has proven, for a collection that gets the named item from it.
func (s *scope) vouched(item string) []string {
	var names []string
	for name := range s.proven {
		if item != "" {
			name = strings.ReplaceAll(name, "["+item+"]", "["+anItem+"]")
			if rest, ok := strings.CutPrefix(name, item+"["); ok {
				name = anItem + "[" + rest
			}
			name = strings.ReplaceAll(name, "("+item+")", "("+anItem+")")
		}
		names = append(names, name)
	}
	return names
}

// proveItem takes over what holds of everything in a collection, for one thing that is in it.
func (s *scope) proveItem(collection binding, items ...string) {
	if len(collection.values) == 0 {
		return
	}
	for _, name := range collection.values[0].vouches {
		if slices.ContainsFunc(collection.values[1:], func(v *value) bool { return !slices.Contains(v.vouches, name) }) {
			continue
		}
		for _, item := range items {
			s.prove(strings.ReplaceAll(name, anItem, item))
		}
	}
}

// proveEntry is proveItem for a collection that has a value under a key.
func (s *scope) proveEntry(collection binding, key, item string) {
	switch vs := collection.values; {
	case len(vs) == 0:
	case vs[0].form == object:
		s.proveItem(collection, key)
	case vs[0].isSet:
		s.proveItem(collection, key, item)
	default:
		s.proveItem(collection, item)
	}
}

// proveLength notes that a list has at least so many items.
func (s *scope) proveLength(list string, length int) {
	for i := range min(length, maxCounted) {
		s.prove(fmt.Sprintf("%s[%d]", list, i))
	}
}

var mirrored = map[string]string{"lt": "gt", "lte": "gte", "equal": "equal", "neq": "neq"}

// proveByTest notes what must be defined if a built-in holds as a condition.
func (s *scope) proveByTest(builtin string, operands []binding) {
	if len(operands) != 2 {
		return
	}
	left, right := operands[0], operands[1]
	if builtin == ast.Member.Name {
		s.proveLength(right.name, 1)
		if !slices.ContainsFunc(right.values, func(v *value) bool { return v.form != list }) {
			s.proveItem(right, left.name)
		}
		return
	}
	s.proveByCount(builtin, left, right)
	s.proveByCount(mirrored[builtin], right, left)
}

func (s *scope) proveByCount(builtin string, counted, bound binding) {
	if len(bound.values) != 1 {
		return
	}
	if v := bound.values[0]; builtin == "neq" && v.ordered != nil && len(v.ordered) == 0 {
		s.proveLength(counted.name, 1)
	}
	list, isCount := strings.CutPrefix(counted.name, "count(")
	number, _ := bound.values[0].scalar.(ast.Number)
	length, isWhole := number.Int()
	switch list = strings.TrimSuffix(list, ")"); {
	case !isCount || !isWhole:
	case builtin == "equal", builtin == "gte":
		s.proveLength(list, length)
	case builtin == "gt", builtin == "neq" && length == 0:
		s.proveLength(list, length+1)
	}
}
