package engine

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Most rules only hold a fact against the rulebook's own numbers and names, its landmarks. To such a
// rule, all budgets between the same two numbers are alike, and so are all buyers that no table
// names. A path that ends in one of these marks is read in no other way, and the memo's key leaves
// out the rest of its value.
const (
	ranked  = "\x00ranked"
	matched = "\x00matched"
)

var markOfOperator = map[string]string{
	ast.LessThan.Name: ranked, ast.LessThanEq.Name: ranked, ast.GreaterThan.Name: ranked, ast.GreaterThanEq.Name: ranked,
	ast.Equality.Name: matched, ast.Equal.Name: matched, ast.NotEqual.Name: matched, ast.Member.Name: matched,
}

func (p path) marked(mark string) path { return append(slices.Clip(p), mark) }

// unmarked splits off the path's mark, if it has one.
func (p path) unmarked() (_ path, mark string) {
	if last := len(p) - 1; last >= 0 && (p[last] == ranked || p[last] == matched) {
		return p[:last], p[last]
	}
	return p, ""
}

// landmarks holds every number and text in a rulebook's data and rules.
type landmarks struct {
	numbers []float64
	texts   map[string]bool
}

func landmarksOf(data ast.Value, compiled []*ast.Rule) *landmarks {
	l := &landmarks{texts: map[string]bool{}}
	visitor := ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case ast.String:
			l.texts[string(node)] = true
		case ast.Number:
			if number, isFinite := node.Float64(); isFinite {
				l.numbers = append(l.numbers, number)
			}
		}
		return false
	})
	visitor.Walk(data)
	for _, rule := range compiled {
		visitor.Walk(rule)
	}
	slices.Sort(l.numbers)
	l.numbers = slices.Compact(l.numbers)
	return l
}

// mayMatch reports whether a text is unlike the others. An empty fact is absent, and OPA takes
// digits for a place in a list.
func (l *landmarks) mayMatch(text string) bool {
	return l.texts[text] || strings.Trim(text, "+-0123456789") == ""
}

// appendRank appends a number's place among the landmarks. It reports false for one that is a
// landmark, or that no rule can use.
func (l *landmarks) appendRank(key []byte, number float64) ([]byte, bool) {
	rank, isLandmark := slices.BinarySearch(l.numbers, number)
	if isLandmark || math.IsNaN(number) || math.IsInf(number, 0) {
		return key, false
	}
	return binary.AppendUvarint(append(key, 'r'), uint64(rank)), true
}

// scope is what is known of the variables at one place in a rule.
type scope struct {
	*reader
	aliases map[ast.Var]path
	// constants are bound to something in the data.
	constants ast.VarSet
}

// isData reports whether a reference leads into the data, and can reach no rule.
func (s *scope) isData(ref ast.Ref) bool {
	if head, _ := ref[0].Value.(ast.Var); s.constants.Contains(head) {
		return true
	}
	return ref[0].Equal(ast.DefaultRootDocument) && len(s.rulesAt(ref)) == 0
}

// isConstant reports whether a term's value can be made of landmarks only.
func (s *scope) isConstant(term *ast.Term) bool {
	switch value := term.Value.(type) {
	case ast.Var:
		return s.constants.Contains(value)
	case ast.Ref:
		return s.isData(value)
	}
	return ast.IsConstant(term.Value)
}

// learn takes note of a variable that an expression binds to a constant.
func (s *scope) learn(expr *ast.Expr) {
	if expr.IsEquality() && !expr.Negated && s.isConstant(expr.Operand(1)) {
		if name, isVar := expr.Operand(0).Value.(ast.Var); isVar {
			s.constants.Add(name)
		}
	}
}

// fact returns the part of the input that a term stands for, if it stands for just one.
func (s *scope) fact(term *ast.Term) (path, bool) {
	ref, isRef := term.Value.(ast.Ref)
	if !isRef {
		ref = ast.Ref{term}
	}
	read, whole, isInput := resolve(ref, s.aliases)
	return read, isInput && whole && len(read) > 0
}

// comparison matches an expression that holds a fact against a constant. It returns the marked path
// of the fact, and the other operands.
func (s *scope) comparison(expr *ast.Expr) (read path, others []*ast.Term, ok bool) {
	if !expr.IsCall() {
		return nil, nil, false
	}
	operator, operands := expr.Operator().String(), expr.Operands()
	mark := markOfOperator[operator]
	if mark == "" {
		return nil, nil, false
	}
	for side := range 2 {
		isCollection := side == 1 && operator == ast.Member.Name
		if read, isFact := s.fact(operands[side]); isFact && !isCollection && s.isConstant(operands[1-side]) {
			return read.marked(mark), slices.Delete(slices.Clone(operands), side, side+1), true
		}
	}
	return nil, nil, false
}
