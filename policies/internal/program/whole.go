package program

import (
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// wholeName is the name that a set's rules get if they define it whole.
func (s *Set) wholeName() ast.Var { return ast.Var("__" + s.Name + "__") }

// DefinesWholeSet reports whether the rule was written as in `decline := a | b`.
func DefinesWholeSet(rule *ast.Rule) bool {
	return slices.ContainsFunc(Sets, func(set *Set) bool { return rule.Head.Ref()[0].Value == set.wholeName() })
}

// spreadWholeSets makes a helper of a set that is defined whole, and adds a rule that contains each
// of the helper's items. From here on, every set is built member by member.
func (p *Program) spreadWholeSets() {
	for _, set := range Sets {
		var definitions []*ast.Rule
		for _, name := range slices.Sorted(maps.Keys(p.Parsed)) {
			for _, rule := range p.Parsed[name].Rules {
				if setOf(PathOf(rule)) == set {
					definitions = append(definitions, rule)
				}
			}
		}
		if len(definitions) == 0 || slices.ContainsFunc(definitions, isNoWholeSet) {
			continue
		}
		for _, rule := range definitions {
			for branch := rule; branch != nil; branch = branch.Else {
				branch.Head.Name = set.wholeName()
				branch.Head.Reference = ast.Ref{ast.NewTerm(set.wholeName()).SetLocation(branch.Head.Location)}
			}
		}
		first := definitions[max(slices.IndexFunc(definitions, func(rule *ast.Rule) bool { return !rule.Default }), 0)]
		// sort fails on anything but a set or an array, in which `some` would quietly find nothing.
		spread := ast.MustParseRule(fmt.Sprintf("%s contains __item__ if { some __item__ in sort(%s) }", set.Name, set.wholeName()))
		ast.WalkNodes(spread, func(node ast.Node) bool {
			node.SetLoc(first.Head.Location)
			return false
		})
		spread.Module = first.Module
		first.Module.Rules = append(first.Module.Rules, spread)
	}
}

func isNoWholeSet(rule *ast.Rule) bool {
	if len(rule.Head.Ref()) > 1 || len(rule.Head.Args) > 0 || rule.Head.Value == nil || !rule.Module.Package.Path.Equal(rulebookPackage) {
		return true
	}
	switch rule.Head.Value.Value.(type) {
	case ast.Object, *ast.ObjectComprehension:
		return true
	}
	return ast.IsScalar(rule.Head.Value.Value)
}
