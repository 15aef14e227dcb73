package engine

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/policies/internal/program"
	"github.com/demur-go/demur/policies/internal/schema"
)

// Building and decoding a member costs more than deciding that its rule fires, and a rule gives few
// members that differ in more than their notes. So each rule remembers its heads by the values of the
// variables in them, and its query stops short of building one that is known.
const (
	headRecall = guardPrefix + "recall"
	headSlots  = 8
)

var noteKey = ast.InternedTerm("note")

// head is a member of a set, but for its note.
type head struct {
	from *definition
	// variables holds the values that it was built from.
	variables []*ast.Term
	value     ast.Value
	hash      int
	// decoded holds a decline or a review, or in Disclose a member of max_disclosure.
	decoded rules.Decline
}

// heads is a rule's remembered heads. Each has one slot, and takes it from whatever was there.
type heads [headSlots]atomic.Pointer[head]

func (h *heads) slot(variables []*ast.Term) *atomic.Pointer[head] {
	var hash uint
	for _, variable := range variables {
		hash = hash*31 + uint(variable.Hash())
	}
	return &h[hash%headSlots]
}

// withRecall puts a call of recallHead before a query's last expression, which binds memberVar.
// Its operands are the note, if that can be set apart, and the head's other variables.
func withRecall(query ast.Body) (_ ast.Body, isNoteApart bool) {
	last := len(query) - 1
	binding := query[last]
	body, template := inlined(query[:last], binding.Operand(1))

	note, rest := ast.InternedTerm(""), template
	if object, isObject := template.Value.(ast.Object); isObject && object.Get(noteKey) != nil && hasPlainKeys(object) {
		note, rest = object.Get(noteKey), ast.NewTerm(withoutNote(object))
	}
	call := []*ast.Term{ast.RefTerm(ast.VarTerm(headRecall)), note}
	for _, variable := range rest.Vars().Sorted() {
		call = append(call, ast.NewTerm(variable))
	}
	return append(slices.Clip(body),
		ast.NewExpr(call).SetLocation(binding.Location),
		ast.Equality.Expr(ast.NewTerm(memberVar), template).SetLocation(binding.Location)), rest != template
}

// inlined takes `member = {...}` off the end of a body that does nothing else with that variable.
func inlined(body ast.Body, member *ast.Term) (ast.Body, *ast.Term) {
	variable, isVariable := member.Value.(ast.Var)
	if !isVariable || len(body) == 0 {
		return body, member
	}
	before, last := body[:len(body)-1], body[len(body)-1]
	if !last.IsEquality() || last.Negated || len(last.With) > 0 || !last.Operand(0).Equal(member) {
		return body, member
	}
	built := last.Operand(1)
	if _, isObject := built.Value.(ast.Object); !isObject || ast.ContainsRefs(built) || ast.ContainsClosures(built) ||
		before.Vars(ast.VarVisitorParams{}).Contains(variable) {
		return body, member
	}
	return before, built
}

func hasPlainKeys(object ast.Object) bool {
	return !object.Until(func(key, _ *ast.Term) bool { return !key.IsGround() })
}

func withoutNote(object ast.Object) ast.Object {
	return object.Diff(ast.NewObject(ast.Item(noteKey, noteKey)))
}

// recallHead adds a member whose head is known, and then fails, so that the query looks for the next.
func recallHead(call topdown.BuiltinContext, operands []*ast.Term, next func(*ast.Term) error) error {
	run, variables := call.Context.(*evaluation), operands[1:]
	known := run.from.heads.slot(variables).Load()
	if known != nil && slices.EqualFunc(known.variables, variables, (*ast.Term).Equal) {
		if note, isText := operands[0].Value.(ast.String); isText {
			run.add(member{known, cmp.Or(string(note), known.decoded.Note)})
			return nil
		}
	}
	run.variables = variables
	return next(ast.InternedTerm(true))
}

// learn decodes the member that recallHead did not know.
func (r *evaluation) learn(value ast.Value) error {
	from := r.from
	if fault := from.set.Shape.Validate(value); fault != nil {
		return fault
	}
	h := &head{from: from, variables: slices.Clone(r.variables), value: value}
	if from.set == program.MaxDisclosure {
		h.decoded.Disclose = schema.Level(value)
	} else {
		h.value, h.decoded = withoutNote(value.(ast.Object)), from.decode(value)
	}
	h.hash = h.value.Hash()
	r.add(member{h, h.decoded.Note})
	if from.isNoteApart {
		h.decoded.Note = ""
	}
	from.heads.slot(h.variables).Store(h)
	return nil
}

func (d *definition) decode(value ast.Value) rules.Decline {
	decoded := schema.Decode(value)
	decoded.Place = d.place
	decoded.Reason.Live = d.origin.Reason.isLive(decoded.Reason.Text)
	for i := range decoded.Suggestions {
		hint := &decoded.Suggestions[i].Hint
		hint.Live = d.origin.Hint.isLive(hint.Text)
	}
	return decoded
}
