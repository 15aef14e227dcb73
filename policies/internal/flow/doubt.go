package flow

import (
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/demur-go/demur/internal/problem"
	"github.com/demur-go/demur/policies/internal/program"
)

// gap is a reason why a value may be undefined. The zero gap stands for none.
type gap struct {
	why string
	// slight is true where the author may know better, as with a look-up or a helper's conditions.
	slight bool
}

func slightGap(why string) gap { return gap{why: why, slight: true} }

// or returns the gap of a value that may be either of two.
func (g gap) or(other gap) gap {
	if g.why == "" || other.slight {
		return other
	}
	return g
}

// doubt is a gap in an expression.
type doubt struct {
	gap
	// names holds the things of which any one, once proven, settles the doubt.
	names []string
	// fact is the fact that may be absent, if that is the gap.
	fact      *value
	viaHelper bool

	expr *ast.Expr
	// negated is true if the expression was written under `not`, and the compiler moved it out.
	negated bool
}

func (s *scope) doubt(d doubt) {
	d.expr = s.expr
	s.doubts, s.clause.doubts = append(s.doubts, d), append(s.clause.doubts, d)
}

// reportNegations reports the facts whose absence fails a condition that starts with `not`.
func (s *scope) reportNegations() {
	var last *ast.Expr
	for _, d := range s.doubts {
		if !d.negated || d.expr == last || d.expr.Location == nil {
			continue
		}
		others := clauseSet{}
		for _, c := range s.site.clauses {
			if c.building || c.expr == d.expr {
				others[c] = true
			}
		}
		if !s.site.proves(d.names[0], others) {
			at, written := describe(d.expr)
			s.problems.Add(problem.Advice, at, fmt.Sprintf("when %s is absent this condition fails, in spite of `not`", written),
				fmt.Sprintf("read it with object.get and a default, or add `%s` as a condition to show that this is meant", written))
			last = d.expr
		}
	}
}

func describe(expr *ast.Expr) (at problem.Place, written string) {
	return program.PlaceOf(expr.Location), strings.Join(strings.Fields(string(expr.Location.Text)), " ")
}
