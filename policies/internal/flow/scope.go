package flow

import (
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/demur-go/demur/internal/problem"
	"github.com/demur-go/demur/policies/internal/program"
)

// binding is what a term could be. Its name is the same wherever the same thing is meant, so that
// a condition on it proves it to be there for the head.
type binding struct {
	values values
	name   string
}

// scope is the state of one body, as it is followed in the compiler's order.
type scope struct {
	*analysis
	variables map[ast.Var]binding
	// inFunction is true where the values come from callers, which may pass different shapes.
	inFunction bool
	// filtering is true in a comprehension within a head, where what is undefined is just left out.
	filtering bool
	// proven counts the expressions that fail unless the named thing is defined.
	proven map[string]int
	doubts []doubt
	// conditional is true if the body can fail for a reason that no doubt names.
	conditional bool

	expr   *ast.Expr
	at     problem.Place
	inHead bool
}

func (s *scope) body(body ast.Body) {
	for _, expr := range body {
		s.steps++
		s.expr, s.inHead = expr, !s.filtering && s.Program.InHead(expr)
		if expr.Location != nil {
			s.at = program.PlaceOf(expr.Location)
		}
		if expr.Negated {
			s.negated(expr)
		} else {
			s.expression(expr)
		}
	}
}

// nested returns a scope whose conditions and proofs stay inside it.
func (s *scope) nested() *scope {
	inner := *s
	inner.variables, inner.proven, inner.doubts = maps.Clone(s.variables), maps.Clone(s.proven), nil
	return &inner
}

func (s *scope) enclosed(body ast.Body) *scope {
	inner := s.nested()
	inner.body(body)
	inner.reportDoubts()
	return inner
}

func (s *scope) comprehension(at *ast.Location, body ast.Body) *scope {
	outer := *s
	outer.filtering = s.filtering || s.inHead || s.Program.WithinHead(at)
	return outer.enclosed(body)
}

func (s *scope) negated(expr *ast.Expr) {
	s.nested().expression(expr)
	s.conditional = true
	if name, kinds, ok := typeTest(expr); ok {
		s.restrict(name, anyKind&^kinds)
	}
	for i, each := range s.doubts {
		if each.aboutFact && within(each.expr, expr) {
			s.doubts[i].negated = true
		}
	}
}

func within(part, whole *ast.Expr) bool {
	p, w := part.Location, whole.Location
	return part.Generated && p != nil && w != nil && p.File == w.File && p.Offset >= w.Offset && p.Offset < w.Offset+len(w.Text)
}

func (s *scope) restrict(name ast.Var, kinds kindSet) {
	if bound, ok := s.variables[name]; ok {
		s.variables[name] = binding{s.narrow(bound.values, kinds), bound.name}
	}
}

func (s *scope) expression(expr *ast.Expr) {
	for _, with := range expr.With {
		if target, _ := with.Target.Value.(ast.Ref); !target.HasPrefix(ast.InputRootRef) {
			s.used.replaces = true
		}
		if ref, isRef := with.Value.Value.(ast.Ref); !isRef || ast.BuiltinMap[ref.String()] == nil {
			s.term(with.Value)
		}
	}
	switch terms := expr.Terms.(type) {
	case []*ast.Term:
		if expr.IsEquality() {
			s.unify(terms[1], terms[2])
		} else {
			s.call(terms)
		}
		return
	case *ast.Term:
		if terms.Value == ast.Boolean(true) {
			return
		}
		s.demandTruth(s.term(terms).values, s.at)
	case *ast.Every:
		domain := s.term(terms.Domain).values
		s.demandCollection(domain, s.at)
		inner := s.nested()
		if terms.Key != nil {
			inner.bind(terms.Key, binding{values: s.keys(domain)})
		}
		inner.bind(terms.Value, binding{values: s.items(domain)})
		inner.enclosed(terms.Body)
	case *ast.Not:
		s.enclosed(terms.Body)
	case *ast.LogicalAnd:
		s.enclosed(terms.Lhs)
		s.enclosed(terms.Rhs)
	case *ast.LogicalOr:
		s.enclosed(terms.Lhs)
		s.enclosed(terms.Rhs)
	}
	s.conditional = true
}

func (s *scope) unify(left, right *ast.Term) {
	switch {
	case s.isPattern(left):
		s.bind(left, s.term(right))
	case s.isPattern(right):
		s.bind(right, s.term(left))
	default:
		s.conditional = true
		s.compare(s.term(left).values, s.term(right).values, equality)
	}
}

// isPattern reports whether unifying the term gives a variable its value.
func (s *scope) isPattern(term *ast.Term) bool {
	switch pattern := term.Value.(type) {
	case ast.Var:
		_, bound := s.variables[pattern]
		return !bound
	case *ast.Array:
		return !pattern.IsGround() && pattern.Until(s.isPattern)
	case ast.Object:
		return !pattern.IsGround() && pattern.Until(func(_, value *ast.Term) bool { return s.isPattern(value) })
	}
	return false
}

func (s *scope) bind(pattern *ast.Term, to binding) {
	if !s.isPattern(pattern) {
		s.conditional = true
		s.compare(s.term(pattern).values, to.values, equality)
		return
	}
	switch pattern := pattern.Value.(type) {
	case ast.Var:
		if to.name == "" {
			to.name = string(pattern)
		}
		s.variables[pattern] = to
	case *ast.Array:
		for i := range pattern.Len() {
			var found values
			for _, v := range to.values {
				if i < len(v.ordered) {
					found = append(found, v.ordered[i]...)
				} else {
					found = append(found, derived(v.sources, 0))
				}
			}
			s.bind(pattern.Elem(i), binding{values: found})
		}
	case ast.Object:
		pattern.Foreach(func(key, value *ast.Term) {
			found, _ := s.index(to.values, s.term(key).values, s.at)
			s.bind(value, binding{values: found})
		})
	}
}

func (s *scope) placeOf(term *ast.Term) problem.Place {
	if term.Location == nil || term.Location.File == "" {
		return s.at
	}
	return program.PlaceOf(term.Location)
}

func (s *scope) term(term *ast.Term) binding {
	built, at := &value{at: s.placeOf(term)}, term.Location
	switch term := term.Value.(type) {
	case ast.Null, ast.Boolean, ast.Number, ast.String:
		built.form, built.scalar = constant, term
		if s.expr != nil && !s.inHead {
			s.used.literals[term] = true
		}
		return binding{values{built}, term.String()}
	case ast.Var:
		return s.ref(ast.Ref{ast.NewTerm(term)})
	case ast.Ref:
		return s.ref(term)
	case ast.Call: // Only a rulebook that did not compile still has calls inside terms.
		return s.call(term)
	case *ast.Array:
		built.form, built.ordered = list, []values{}
		term.Foreach(func(item *ast.Term) { built.ordered = append(built.ordered, s.term(item).values) })
		built.items = slices.Concat(built.ordered...).distinct()
	case ast.Set:
		built.form, built.isSet = list, true
		term.Foreach(func(item *ast.Term) { built.items = append(built.items, s.term(item).values...) })
	case ast.Object:
		built.form, built.fields, built.keyPlaces = object, map[string]values{}, map[string]problem.Place{}
		term.Foreach(func(key, item *ast.Term) {
			found := s.term(item).values
			if name, ok := key.Value.(ast.String); ok {
				built.fields[string(name)], built.keyPlaces[string(name)] = found, s.placeOf(key)
				built.sources |= found.sources()
			} else {
				built.keys, built.items = append(built.keys, s.term(key).values...), append(built.items, found...)
			}
		})
	case *ast.ArrayComprehension:
		built.form, built.items = list, s.comprehension(at, term.Body).term(term.Term).values
	case *ast.SetComprehension:
		built.form, built.isSet, built.items = list, true, s.comprehension(at, term.Body).term(term.Term).values
	case *ast.ObjectComprehension:
		inner := s.comprehension(at, term.Body)
		built.form, built.keys, built.items = object, inner.term(term.Key).values, inner.term(term.Value).values
	default:
		built = unknown
	}
	if built != unknown {
		built.sources |= built.keys.sources() | built.items.sources()
	}
	return binding{values: values{built}}
}

func (s *scope) ref(ref ast.Ref) binding {
	var current binding
	steps, how := ref[1:], required
	switch head, isVar := ref[0].Value.(ast.Var); {
	case !isVar:
		current = s.term(ref[0])
	case head == "input":
		current = binding{values{s.input}, "input"}
	case head == "data":
		current, steps = s.document(ref)
	default:
		var bound bool
		if current, bound = s.variables[head]; !bound {
			current = binding{values{unknown}, string(head)}
		}
		if s.inFunction {
			how = optional
		}
	}
	for _, step := range steps {
		current = s.step(current, step, how)
	}
	s.used.note(current.values)
	return current
}

// step follows one key of a reference.
func (s *scope) step(from binding, step *ast.Term, how access) (to binding) {
	var gap string
	switch key, fixed := step.Value.(ast.String); {
	case fixed:
		to.name = from.name + "[" + key.String() + "]"
		to.values, gap = s.lookup(from.values, string(key), how, s.at)
	case s.isPattern(step):
		s.conditional = true
		s.demandCollection(from.values, s.at)
		var keys values
		if name, isVar := step.Value.(ast.Var); !isVar || !name.IsWildcard() {
			keys = s.keys(from.values)
		}
		s.bind(step, binding{values: keys})
		to = binding{s.items(from.values), from.name + "[" + step.String() + "]"}
	default:
		key := s.term(step)
		to.name = from.name + "[" + key.name + "]"
		to.values, gap = s.index(from.values, key.values, s.at)
	}
	if gap != "" {
		s.doubt(doubt{names: []string{to.name}, why: gap, aboutFact: len(to.values) == 1 && to.values[0].form == fact})
	}
	s.prove(to.name)
	return to
}
