package program

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/demur-go/demur/internal/problem"
	"github.com/demur-go/demur/policies/internal/schema"
)

// Set is one of the three sets that demur reads from a rulebook.
type Set struct {
	Name  string
	Ref   ast.Ref
	Shape *schema.Shape
}

// The sets.
var (
	Decline       = &Set{"decline", ast.MustParseRef("data.rulebook.decline"), schema.Decline}
	Review        = &Set{"review", ast.MustParseRef("data.rulebook.review"), schema.Review}
	MaxDisclosure = &Set{"max_disclosure", ast.MustParseRef("data.rulebook.max_disclosure"), schema.MaxDisclosure}

	Sets = []*Set{Decline, Review, MaxDisclosure}
)

var rulebookPackage = ast.MustParseRef("data.rulebook")

// Member is one definition of a set.
type Member struct {
	Set  *Set
	Rule *ast.Rule
}

// PathOf returns the full name of a rule, as in data.rulebook.decline.
func PathOf(rule *ast.Rule) ast.Ref { return rule.Module.Package.Path.Extend(rule.Head.Ref()) }

// DefinesSet reports whether the rule is a definition of one of the sets.
func DefinesSet(rule *ast.Rule) bool { return setOf(PathOf(rule)) != nil }

func setOf(path ast.Ref) *Set {
	for _, set := range Sets {
		if path.HasPrefix(set.Ref) {
			return set
		}
	}
	return nil
}

func (p *Program) findMembers(problems *problem.List) {
	defined := false
	for _, rule := range p.Rules {
		path := PathOf(rule)
		set := setOf(path)
		if set == nil {
			continue
		}
		defined = true
		if len(path) > len(set.Ref) || rule.Head.RuleKind() != ast.MultiValue {
			problems.Fail(PlaceOf(rule.Location), set.Name+" must be a set", fmt.Sprintf("write `%s contains ... if {...}` in `package rulebook`", set.Name))
			continue
		}
		p.Members = append(p.Members, Member{set, rule})
	}
	if defined || !p.Whole {
		return
	}
	if len(p.Parsed) == 0 {
		problems.Fail(problem.Place{}, "the rulebook is empty: it has no .rego file", "name a folder with rules in `package rulebook`, or make one with `demur init`")
		return
	}
	names := slices.Sorted(maps.Keys(p.Parsed))
	for _, name := range names {
		if own := p.Parsed[name].Package; own.Path.Equal(rulebookPackage) {
			problems.Fail(PlaceOf(own.Location), "the rulebook is empty: it defines none of decline, review and max_disclosure", "add a rule such as `decline contains {...} if {...}`")
			return
		}
	}
	first := p.Parsed[names[0]].Package
	problems.Fail(PlaceOf(first.Location), fmt.Sprintf("no file is in `package rulebook`: this one is in `%v`", first), "put the rules in `package rulebook`")
}

// span is a range of bytes in a file.
type span struct{ from, to int }

// findHeads records where the file builds members: the heads of the sets' rules, and any other
// object that has a rule id, as a helper may build.
func (p *Program) findHeads(file string) {
	var spans []span
	add := func(at *ast.Location) {
		if at != nil {
			spans = append(spans, span{at.Offset, at.Offset + len(at.Text)})
		}
	}
	for _, rule := range p.Parsed[file].Rules {
		inHead := setOf(PathOf(rule)) != nil && rule.Head.Key != nil
		if inHead {
			add(rule.Head.Key.Location)
		}
		ast.WalkTerms(rule, func(term *ast.Term) bool {
			if inHead && term == rule.Head.Key {
				return true
			}
			if LooksLikeMember(term) {
				add(term.Location)
				return true
			}
			return false
		})
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	p.heads[file] = spans
}

// LooksLikeMember reports whether the term is an object with a rule id and a category or a note.
func LooksLikeMember(term *ast.Term) bool {
	object, ok := term.Value.(ast.Object)
	has := func(key string) bool { return object.Get(ast.StringTerm(key)) != nil }
	return ok && has("rule") && (has("category") || has("note"))
}

// InHead reports whether a compiled expression was written as a part of a member. The compiler
// moves such parts into the body.
func (p *Program) InHead(expr *ast.Expr) bool { return expr.Generated && p.WithinHead(expr.Location) }

// WithinHead reports whether a position lies in the text of a member.
func (p *Program) WithinHead(at *ast.Location) bool {
	if at == nil {
		return false
	}
	spans := p.heads[at.File]
	i, exact := slices.BinarySearchFunc(spans, at.Offset, func(s span, offset int) int { return cmp.Compare(s.from, offset) })
	return exact || i > 0 && at.Offset < spans[i-1].to
}
