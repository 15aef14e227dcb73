package policies

import (
	"fmt"
	"strings"

	"github.com/demur-go/demur/internal/problem"
)

// Problem is one thing that is wrong with a rulebook. It may quote confidential values.
type Problem struct {
	// File is a slash-separated path within the rulebook. It is empty, or Line is zero, when the
	// problem has no one place.
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Remedy  string `json:"remedy"`
	// Warning is true for advice, and false for a mistake.
	Warning bool `json:"warning"`
}

// String gives the problem on one line.
func (p Problem) String() string {
	message := p.Message
	if p.Warning {
		message = "advice: " + message
	}
	return problem.Problem{Place: problem.Place{File: p.File, Line: p.Line}, Message: message, Remedy: p.Remedy}.String()
}

// Problems lists problems by file and line.
type Problems []Problem

// Error gives one problem a line.
func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, each := range p {
		lines[i] = each.String()
	}
	return strings.Join(lines, "\n")
}

// maxProblems keeps one slip in every row of a large table from burying the rest.
const maxProblems = 200

func publish(list problem.List) Problems {
	var kept problem.List
	var omitted [problem.Advice + 1]int
	var shown [problem.Advice + 1]int
	for _, each := range list.Sorted() {
		if shown[each.Severity]++; shown[each.Severity] > maxProblems {
			omitted[each.Severity]++
			continue
		}
		kept = append(kept, each)
	}
	for severity, count := range omitted {
		if count > 0 {
			kept.Add(problem.Severity(severity), problem.Place{}, fmt.Sprintf("and %d more", count), "put these right to see them")
		}
	}
	var problems Problems
	for _, each := range kept {
		problems = append(problems, Problem{each.File, each.Line, each.Message, each.Remedy, each.Severity == problem.Advice})
	}
	return problems
}
