package program

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/demur-go/demur/internal/problem"
	"github.com/demur-go/demur/policies/internal/schema"
)

// report records the errors of a file that does not parse.
func report(err error, file string, problems *problem.List) {
	var list ast.Errors
	if single, ok := errors.AsType[*ast.Error](err); ok {
		list = ast.Errors{single}
	} else if !errors.As(err, &list) {
		list = ast.Errors{{Message: err.Error()}}
	}
	for i, each := range list {
		at := problem.Place{File: file, Line: PlaceOf(each.Location).Line}
		if i > 0 && at.Line == PlaceOf(list[i-1].Location).Line { // The first is the cause.
			continue
		}
		message, remedy := oneLine(each.Message), "look here and just above for a missing comma, quote or bracket"
		if detail, ok := each.Details.(*ast.ParserErrorDetail); ok && strings.TrimSpace(detail.Line) != "" {
			message += " in `" + shorten(strings.TrimSpace(detail.Line)) + "`"
		}
		switch {
		case strings.Contains(message, "empty module"), strings.Contains(message, "package expected"):
			remedy = "start the file with `package rulebook`"
		case strings.Contains(message, "keyword is required"):
			remedy = "write rules as `decline contains {...} if {...}`"
		case strings.ContainsAny(message, "“”‘’"):
			remedy = `use straight quotes: "`
		}
		problems.Fail(at, "syntax: "+message, remedy)
	}
}

var (
	undefinedFunction = regexp.MustCompile(`^undefined function (\S+)`)
	unsafeVariable    = regexp.MustCompile(`^var (\S+) is unsafe`)
)

func (p *Program) reportCompilation(problems *problem.List) {
	for _, err := range p.Compiler.Errors {
		message, remedy := oneLine(err.Message), "correct the rule; `opa check` shows more"
		if match := undefinedFunction.FindStringSubmatch(message); match != nil {
			name := strings.TrimPrefix(match[1], "data.rulebook.")
			remedy = suggest(name, append(p.ruleNames(), slices.Sorted(maps.Keys(ast.BuiltinMap))...), "define it, or use one of OPA's built-ins")
		} else if match := unsafeVariable.FindStringSubmatch(message); match != nil {
			message = fmt.Sprintf("%s has no value here", match[1])
			remedy = suggest(match[1], append(p.ruleNames(), "input", "data"), "assign it with := or `some ... in`, or put it in quotes if it is text")
			if schema.Input.Field(match[1]) != nil {
				remedy = fmt.Sprintf("did you mean input.%s?", match[1])
			}
		} else if err.Code == ast.TypeErr {
			message, remedy = describeTypeError(err)
		}
		problems.Fail(PlaceOf(err.Location), message, remedy)
	}
}

func describeTypeError(err *ast.Error) (message, remedy string) {
	message, remedy = oneLine(err.Message), "use values of the same type; numbers go without quotes"
	switch detail := err.Details.(type) {
	case *ast.RefErrInvalidDetail:
		if detail.Ref.HasPrefix(ast.InputRootRef) && detail.Pos < len(detail.Ref) {
			return "unknown fact " + detail.Ref[:detail.Pos+1].String(), "see the list of facts in the rulebook reference"
		}
		return message, "check the name of each part"
	case *ast.RefErrUnsupportedDetail:
		return message, "remove the last part: what it is taken from has no parts"
	case nil:
		return message, "give every definition of one name the same form"
	}
	if err.Location != nil {
		message += " in `" + shorten(oneLine(string(err.Location.Text))) + "`"
	}
	return "type mismatch: " + message + " (" + oneLine(strings.Join(err.Details.Lines(), ", ")) + ")", remedy
}

func (p *Program) ruleNames() []string {
	var names []string
	for _, module := range p.Parsed {
		for _, rule := range module.Rules {
			names = append(names, rule.Head.Ref()[0].String())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func suggest(word string, choices []string, otherwise string) string {
	if near := problem.Nearest(word, choices); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return otherwise
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func shorten(text string) string {
	if runes := []rune(text); len(runes) > 80 {
		return string(runes[:77]) + "..."
	}
	return text
}
