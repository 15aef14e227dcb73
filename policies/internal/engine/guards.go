package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/demur-go/demur/internal/document"
	"github.com/demur-go/demur/policies/internal/program"
	"github.com/demur-go/demur/policies/internal/schema"
)

// The guards turn two of Rego's silences into errors. They go into the rules after compilation, so
// a rulebook cannot name them, and they change no result that is not an error.
const (
	guardPrefix = "demur_"
	headGuard   = guardPrefix + "head"
	memberVar   = ast.Var("__member__")
)

var guards = map[string]*topdown.Builtin{
	guardPrefix + "lt":  comparison(ast.LessThan, func(order int) bool { return order < 0 }),
	guardPrefix + "lte": comparison(ast.LessThanEq, func(order int) bool { return order <= 0 }),
	guardPrefix + "gt":  comparison(ast.GreaterThan, func(order int) bool { return order > 0 }),
	guardPrefix + "gte": comparison(ast.GreaterThanEq, func(order int) bool { return order >= 0 }),
	headGuard:           {Decl: &ast.Builtin{Name: headGuard, Decl: types.NewFunction(nil, types.B)}, Func: requireMember},
	headRecall:          {Decl: &ast.Builtin{Name: headRecall, Decl: types.NewVariadicFunction(nil, types.A, nil)}, Func: recallHead},
}

// comparison is an ordering that refuses a number beside anything else. Rego would rank by type,
// so that "100" is more than any number.
func comparison(original *ast.Builtin, holds func(order int) bool) *topdown.Builtin {
	return &topdown.Builtin{Decl: original, Func: func(_ topdown.BuiltinContext, operands []*ast.Term, next func(*ast.Term) error) error {
		left, right := schema.KindOf(operands[0].Value), schema.KindOf(operands[1].Value)
		if left != right && (left == document.Number || right == document.Number) {
			return fmt.Errorf("cannot compare %s with %s", left, right)
		}
		return next(ast.InternedTerm(holds(operands[0].Value.Compare(operands[1].Value))))
	}}
}

func guardComparisons(rule *ast.Rule) {
	ast.WalkExprs(rule, func(expr *ast.Expr) bool {
		if terms, ok := expr.Terms.([]*ast.Term); ok {
			if name := guardPrefix + terms[0].String(); name != headGuard && name != headRecall && guards[name] != nil {
				terms[0] = ast.RefTerm(ast.VarTerm(name))
			}
		}
		return false
	})
}

// queryFor returns a rule's body as a query that binds memberVar. The parts of the head that the
// compiler moved to the end of the body come after a call of requireMember.
func queryFor(p *program.Program, rule *ast.Rule) ast.Body {
	split := len(rule.Body)
	for split > 0 && p.InHead(rule.Body[split-1]) && rule.Body[split-1].Location.Offset <= headEnd(rule) {
		split--
	}
	query := slices.Clone(rule.Body)
	if split < len(rule.Body) {
		query = slices.Insert(query, split, ast.NewExpr([]*ast.Term{ast.RefTerm(ast.VarTerm(headGuard))}).SetLocation(rule.Location))
	}
	return append(query, ast.Equality.Expr(ast.NewTerm(memberVar), rule.Head.Key).SetLocation(rule.Location))
}

func headEnd(rule *ast.Rule) int { return rule.Head.Location.Offset + len(rule.Head.Location.Text) }

// requireMember is reached when a rule's conditions hold, and fails unless a member comes of it.
func requireMember(call topdown.BuiltinContext, _ []*ast.Term, next func(*ast.Term) error) error {
	run := call.Context.(*evaluation)
	before := run.produced
	if err := next(ast.InternedTerm(true)); err != nil || run.produced > before {
		return err
	}
	return errors.New("the rule's conditions hold, but a value in its head is undefined")
}

// Expectation says that rules test a value from the seller agent against numbers only, or against
// true and false only. Sent in quotes, such a value would equal nothing, and no rule would fire.
type Expectation struct {
	// Path starts at one of the open facts: buyer, seller or request.
	Path []string
	Kind document.Kind
}

func checkExpectations(expected []Expectation, fields reflect.Value) error {
	for _, expectation := range expected {
		value := fields.Field(schema.Input.Field(expectation.Path[0]).Index).Interface()
		for _, key := range expectation.Path[1:] {
			mapping, _ := value.(map[string]any)
			value = mapping[key]
		}
		text, quoted := value.(string)
		if !quoted {
			continue
		}
		_, err := strconv.ParseFloat(text, 64)
		if expectation.Kind == document.Bool || err == nil {
			return fmt.Errorf("input.%s is text, but the rules compare it with %s", strings.Join(expectation.Path, "."), expectation.Kind)
		}
	}
	return nil
}
