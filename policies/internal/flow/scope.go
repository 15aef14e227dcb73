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
	// hasAlternatives is true in a function whose other definitions may be for other shapes.
	hasAlternatives bool
	// inMember is true in the body of a rule of the three sets, but not in its comprehensions.
	inMember bool
	underNot bool
	// withinHead is true in a comprehension within a head.
	withinHead bool
	// proven counts the expressions that fail unless the named thing is defined.
	proven map[string]int
	doubts []doubt
	// conditional is true if the body can fail for a reason that no doubt names.
	conditional bool

	site   *site
	clause *clause
	expr   *ast.Expr
	at     problem.Place
	inHead bool
}

// body follows a body, and leaves the scope ready for the terms of its head.
func (s *scope) body(body *ast.Body, head ...*ast.Term) {
	s.site = &site{body: body}
	for _, expr := range *body {
		s.steps++
		s.expr, s.inHead = expr, !s.withinHead && s.Program.InHead(expr)
		s.clause = &clause{site: s.site, expr: expr, opaque: len(expr.With) > 0}
		s.site.clauses = append(s.site.clauses, s.clause)
		if expr.Location != nil {
			s.at = program.PlaceOf(expr.Location)
		}
		before := len(s.used.reads)
		if expr.Negated {
			s.negated(expr)
		} else {
			s.expression(expr)
		}
		s.clause.reads = slices.Clip(s.used.reads[before:])
	}
	s.site.close(s.proven, head...)
	s.reportNegations()
	s.clause = &clause{site: s.site, building: true}
}

// test notes that the expression is a condition.
func (s *scope) test() { s.conditional, s.clause.tests = true, true }

// nested returns a scope whose conditions and proofs stay inside it.
func (s *scope) nested() *scope {
	inner := *s
	inner.variables, inner.proven, inner.doubts, inner.clause = maps.Clone(s.variables), maps.Clone(s.proven), nil, &clause{}
	return &inner
}

func (s *scope) enclosed(body ast.Body) { s.nested().body(&body) }

func (s *scope) comprehension(at *ast.Location, body *ast.Body, head ...*ast.Term) *scope {
	inner := s.nested()
	inner.withinHead = s.withinHead || s.inHead || s.Program.WithinHead(at)
	inner.inMember = false
	inner.body(body, head...)
	return inner
}

func (s *scope) negated(expr *ast.Expr) {
	inner := s.nested()
	inner.underNot = true
	inner.expression(expr)
	s.test()
	if name, kinds, ok := typeTest(expr); ok {
		s.restrict(name, anyKind&^kinds)
	}
	for i, each := range s.doubts {
		if each.fact != nil && !each.viaHelper && each.expr != nil && within(each.expr, expr) {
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
			for _, v := range s.term(with.Value).values {
				s.used.replacesWithSecret = s.used.replacesWithSecret || s.secretIn(v) != ""
			}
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
		inner := s.nested()
		inner.underNot = true
		inner.body(&terms.Body)
	case *ast.LogicalAnd:
		s.enclosed(terms.Lhs)
		s.enclosed(terms.Rhs)
	case *ast.LogicalOr:
		s.enclosed(terms.Lhs)
		s.enclosed(terms.Rhs)
	}
	s.test()
}

func (s *scope) unify(left, right *ast.Term) {
	switch {
	case s.isPattern(left):
		s.bind(left, s.term(right))
	case s.isPattern(right):
		s.bind(right, s.term(left))
	default:
		s.test()
		sides := []binding{s.term(left), s.term(right)}
		s.compare(sides[0].values, sides[1].values, equality)
		s.proveByTest(ast.Equal.Name, sides)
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
		s.test()
		s.compare(s.term(pattern).values, to.values, equality)
		return
	}
	switch pattern := pattern.Value.(type) {
	case ast.Var:
		if to.name == "" {
			to.name = string(pattern)
		}
		s.variables[pattern] = to
		s.clause.defines, s.clause.result = append(s.clause.defines, pattern), to.values
	case *ast.Array:
		s.clause.tests = true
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
		s.clause.tests = true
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
	built, at := &value{at: s.placeOf(term), made: s.clause}, term.Location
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
		inner := s.comprehension(at, &term.Body, term.Term)
		item := inner.term(term.Term)
		built.form, built.items, built.vouches = list, item.values, inner.vouched(item.name)
	case *ast.SetComprehension:
		inner := s.comprehension(at, &term.Body, term.Term)
		item := inner.term(term.Term)
		built.form, built.isSet, built.items, built.vouches = list, true, item.values, inner.vouched(item.name)
	case *ast.ObjectComprehension:
		inner := s.comprehension(at, &term.Body, term.Key, term.Value)
		key := inner.term(term.Key)
		built.form, built.keys, built.items, built.vouches = object, key.values, inner.term(term.Value).values, inner.vouched(key.name)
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
		current = s.step(current, step, how, ref[0].Equal(ast.DefaultRootDocument))
	}
	s.note(current.values)
	return current
}

// note records that the expression reads the facts and the cells among the values.
func (s *scope) note(vs values) {
	s.used.note(vs, s.clause)
	for _, v := range vs {
		if v.form == fact {
			s.mentioned[v]++
		}
	}
}

// step follows one key of a reference. fromRoot is true if that starts at `data`.
func (s *scope) step(from binding, step *ast.Term, how access, fromRoot bool) (to binding) {
	var missing gap
	isOpaque := slices.ContainsFunc(from.values, func(v *value) bool { return v.form != fact && v.form != data && v.form != object })
	switch key, fixed := step.Value.(ast.String); {
	case fixed:
		to.name = from.name + "[" + key.String() + "]"
		to.values, missing = s.lookup(from.values, string(key), how, s.at)
		s.noteNeed(to.values)
	case s.isPattern(step):
		s.conditional, s.clause.walks = true, true
		s.demandCollection(from.values, s.at)
		var keys values
		if name, isVar := step.Value.(ast.Var); !isVar || !name.IsWildcard() {
			keys = s.keys(from.values)
		}
		s.bind(step, binding{values: keys})
		to = binding{s.items(from.values), from.name + "[" + step.String() + "]"}
		// What a helper collects has met the helper's conditions.
		s.clause.tests = s.clause.tests || from.values.areBuiltCollections()
		s.proveLength(from.name, 1)
		s.proveEntry(from, step.String(), to.name)
	default:
		key := s.term(step)
		to.name, isOpaque = from.name+"["+key.name+"]", true
		s.checkIndex(from.values, key.values)
		if !fromRoot || s.standsAlone() {
			s.expectKey(from.values, key.values)
		}
		to.values, missing = s.index(from.values, key.values, s.at)
		s.proveEntry(from, key.name, to.name)
	}
	s.clause.opaque = s.clause.opaque || isOpaque
	s.clause.chooses = s.clause.chooses || isOpaque || missing.slight
	if missing.why != "" {
		d := doubt{gap: missing, names: []string{to.name}}
		if len(to.values) == 1 && to.values[0].form == fact {
			d.fact = to.values[0]
		}
		s.doubt(d)
	}
	s.prove(to.name)
	return to
}
