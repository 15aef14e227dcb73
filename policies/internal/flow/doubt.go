package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/demur-go/demur/internal/problem"
	"github.com/demur-go/demur/policies/internal/program"
)

// doubt is a reason why an expression may be undefined.
type doubt struct {
	// names holds the things of which any one, once proven, settles the doubt.
	names []string
	why   string
	// slight is true where the author may know better, as with a helper's several definitions.
	slight    bool
	aboutFact bool
	viaHelper bool

	expr   *ast.Expr
	inHead bool
	// negated is true if the expression was written under `not`, and the compiler moved it out.
	negated bool
}

func (s *scope) doubt(d doubt) {
	d.expr, d.inHead = s.expr, s.inHead
	s.doubts = append(s.doubts, d)
}

func (s *scope) prove(name string) {
	if !s.inHead {
		s.proven[name]++
	}
}

// reportDoubts reports what is still in doubt at the end of a body, once for each expression.
func (s *scope) reportDoubts() {
	var last *ast.Expr
	for _, d := range s.doubts {
		proofs := 0
		for _, name := range d.names {
			proofs = max(proofs, s.proven[name])
		}
		if d.expr == last || d.expr == nil || d.expr.Location == nil {
			continue
		}
		at, written := program.PlaceOf(d.expr.Location), strings.Join(strings.Fields(string(d.expr.Location.Text)), " ")
		switch {
		case d.inHead && proofs == 0:
			severity, remedy := problem.Fatal, "give it a default with object.get, or test it in the rule's body"
			if d.viaHelper {
				remedy = "give the helper a `default`, or test it in the rule's body"
			}
			if d.slight {
				severity = problem.Advice
			}
			s.problems.Add(severity, at, fmt.Sprintf("%s can be undefined (%s), which would cancel the whole rule", written, d.why), remedy)
			last = d.expr
		case d.negated && proofs <= 1:
			s.problems.Add(problem.Advice, at, fmt.Sprintf("when %s is absent this condition fails, in spite of `not`", written),
				fmt.Sprintf("read it with object.get and a default, or add `%s` as a condition to show that this is meant", written))
			last = d.expr
		}
	}
	s.doubts = slices.DeleteFunc(s.doubts, func(d doubt) bool { return d.inHead })
}
