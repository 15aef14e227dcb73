package flow

import (
	"context"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/policies/internal/engine"
	"github.com/demur-go/demur/policies/internal/schema"
)

// maxExpansions is the most results that expand works out.
const maxExpansions = 64

// foldable lists the built-ins that expand runs. Each is quick whatever its operands.
var foldable = []string{
	"sprintf", "concat", "internal.template_string", "lower", "upper", "replace", "trim_space", "format_int", "to_number",
	"plus", "minus", "mul", "div", "round", "ceil", "floor",
}

// expand works out each thing that the values can be, if they are few and the rulebook alone decides them.
func expand(vs values) ([]ast.Value, bool) { return nodeFilter(everyNode).expand(vs) }

// expand leaves out the cells that do not pass.
func (keep nodeFilter) expand(vs values) (all []ast.Value, ok bool) {
	for _, v := range vs {
		switch {
		case v.form == constant:
			all = append(all, v.scalar)
		case v.form == data && len(v.cells.nodes) <= maxExpansions:
			for _, node := range v.cells.nodes {
				if len(node.Children) > maxExpansions {
					return nil, false
				}
				if keep(v.cells, node) {
					all = append(all, engine.DataTerm(node).Value)
				}
			}
		case v.form == list && v.ordered != nil:
			for _, items := range keep.combine(v.ordered) {
				all = append(all, ast.NewArray(items...))
			}
		case v.form == list && v.isSet && len(v.items) > 0 && v.sources&fromFacts == 0:
			// A template string wraps each of its blanks in a set.
			for _, items := range keep.combine([]values{v.items}) {
				all = append(all, ast.NewSet(items...))
			}
		case v.form == computed && slices.Contains(foldable, v.builtin) && v.sources&fromFacts == 0:
			for _, operands := range keep.combine(v.operands) {
				// A failure here leaves no result, and fails the evaluation that meets it.
				_ = topdown.GetBuiltin(v.builtin)(topdown.BuiltinContext{Context: context.Background()}, operands, func(result *ast.Term) error {
					all = append(all, result.Value)
					return nil
				})
			}
		default:
			return nil, false
		}
	}
	return all, len(all) > 0 && len(all) <= maxExpansions
}

// combine returns each way to pick one expansion of every part, or none if there are too many.
func (keep nodeFilter) combine(parts []values) [][]*ast.Term {
	picks := [][]*ast.Term{{}}
	for _, part := range parts {
		options, ok := keep.expand(part)
		if !ok || len(picks)*len(options) > maxExpansions {
			return nil
		}
		var longer [][]*ast.Term
		for _, pick := range picks {
			for _, option := range options {
				longer = append(longer, append(slices.Clip(pick), ast.NewTerm(option)))
			}
		}
		picks = longer
	}
	return picks
}

// fixedHead returns those parts of a rule's member that are the same whatever the facts.
func fixedHead(members values) rules.Decline {
	if head := fixed(members); head != nil {
		return schema.Decode(head.Value)
	}
	return rules.Decline{}
}

func fixed(vs values) *ast.Term {
	if len(vs) == 1 && vs[0].form == object {
		kept := ast.NewObject()
		for key, field := range vs[0].fields {
			if term := fixed(field); term != nil {
				kept.Insert(ast.StringTerm(key), term)
			}
		}
		return ast.NewTerm(kept)
	}
	if len(vs) == 1 && vs[0].ordered != nil {
		var kept []*ast.Term
		for _, item := range vs[0].ordered {
			if term := fixed(item); term != nil {
				kept = append(kept, term)
			}
		}
		if len(kept) == 0 && len(vs[0].ordered) > 0 {
			return nil
		}
		return ast.ArrayTerm(kept...)
	}
	if all, ok := expand(vs); ok && len(all) == 1 {
		return ast.NewTerm(all[0])
	}
	return nil
}
