package engine

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/demur-go/demur/policies/internal/program"
)

// A helper or a comprehension that builds a member runs inside OPA, where its results cannot be
// counted. So its parts stand between two guards, and reaching the first but not the second fails.
const (
	openGuard  = guardPrefix + "open"
	closeGuard = guardPrefix + "close"
)

func guardHelpers(p *program.Program) {
	isMember := map[*ast.Body]bool{}
	for _, member := range p.Members {
		isMember[&member.Rule.Body] = true
	}
	for body, from := range p.PartsFrom {
		if !isMember[body] {
			at := (*body)[from].Location
			*body = append(slices.Insert(*body, from, guardCall(openGuard, at)), guardCall(closeGuard, at))
		}
	}
}

// openParts is a stack with a bit for each body whose parts are being worked out, set once they are.
type openParts uint64

func requireParts(call topdown.BuiltinContext, _ []*ast.Term, next func(*ast.Term) error) error {
	run := call.Context.(*evaluation)
	run.open <<= 1
	err := next(ast.InternedTerm(true))
	closed := run.open&1 == 1
	run.open >>= 1
	if err != nil || closed {
		return err
	}
	return errUndefinedHead
}

// closeParts takes its body off the stack for a while, as the rule that wanted the value goes on
// from within next.
func closeParts(call topdown.BuiltinContext, _ []*ast.Term, next func(*ast.Term) error) error {
	run := call.Context.(*evaluation)
	run.open >>= 1
	err := next(ast.InternedTerm(true))
	run.open = run.open<<1 | 1
	return err
}
