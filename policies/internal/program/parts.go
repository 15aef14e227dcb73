package program

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Head is a compiled body that builds a member, with the expressions that only work out its parts.
type Head struct {
	Body  *ast.Body
	Parts map[*ast.Expr]bool
}

// SetApart moves each body's parts behind its conditions, so that evaluation can tell a condition
// that fails from a part that is undefined.
func (p *Program) SetApart(heads []Head) {
	p.PartsFrom = map[*ast.Body]int{}
	for _, head := range heads {
		var conditions, parts ast.Body
		for _, expr := range *head.Body {
			if head.Parts[expr] {
				parts = append(parts, expr)
			} else {
				conditions = append(conditions, expr)
			}
		}
		if len(parts) > 0 {
			*head.Body, p.PartsFrom[head.Body] = slices.Concat(conditions, parts), len(conditions)
		}
	}
}
