package policies

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/cover"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/tester"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/demur-go/demur/internal/problem"
	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/policies/internal/engine"
	"github.com/demur-go/demur/policies/internal/program"
	"github.com/demur-go/demur/policies/internal/source"
)

// testTimeout is how long one Rego test may run, as in `opa test`.
const testTimeout = 5 * time.Second

// TestReport is the result of a rulebook's Rego tests.
type TestReport struct {
	Tests []TestResult `json:"tests"`
	// Coverage is the percentage of the rules' lines that the tests ran. Test files do not count.
	Coverage float64 `json:"coverage"`
	// Uncovered lists the lines that no test ran, each as file:line or file:first-last.
	Uncovered []string `json:"uncovered"`
}

// TestResult is the result of one Rego test.
type TestResult struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Skipped is true for a test whose name starts with todo_.
	Skipped bool `json:"skipped,omitempty"`
	// Failure tells why the test failed. It is empty if it did not.
	Failure string `json:"failure,omitempty"`
	// Output holds what the test printed.
	Output string `json:"output,omitempty"`
}

// Passed reports whether no test failed.
func (r TestReport) Passed() bool {
	return !slices.ContainsFunc(r.Tests, func(test TestResult) bool { return test.Failure != "" })
}

// Test runs the rulebook's Rego tests. A built-in's error fails a test, as it fails a decision.
// The error is for tests that could not be run at all.
func (r *Rulebook) Test(ctx context.Context) (TestReport, error) {
	watcher := &testWatcher{Cover: cover.New()}
	results, modules, err := runTests(ctx, rules.Of(r).Files, watcher)
	if err != nil {
		return TestReport{}, err
	}
	report := TestReport{Tests: []TestResult{}, Uncovered: []string{}}
	for _, result := range results {
		report.Tests = append(report.Tests, TestResult{
			Name: result.Name, File: result.Location.File, Line: result.Location.Row,
			Skipped: result.Skip, Failure: watcher.failureOf(result, modules), Output: string(result.Output),
		})
	}
	report.addCoverage(watcher.Report(modules))
	return report, nil
}

func runTests(ctx context.Context, files source.Files, tracer topdown.QueryTracer) ([]*tester.Result, map[string]*ast.Module, error) {
	var problems problem.List
	data, _ := files.Data(&problems)
	modules, _ := program.Parse(files, &problems)
	store := inmem.NewFromASTObject(engine.DataTerm(data).Value.(ast.Object))
	txn, err := store.NewTransaction(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer store.Abort(ctx, txn)

	stream, err := tester.NewRunner().
		SetCompiler(program.NewCompiler().WithEnablePrintStatements(true)).SetStore(store).SetModules(modules).
		SetCoverageQueryTracer(tracer).CapturePrintOutput(true).RaiseBuiltinErrors(true).
		SetTimeout(testTimeout).SetParallel(1).RunTests(ctx, txn)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot run the tests: %w", err)
	}
	var results []*tester.Result
	for result := range stream {
		results = append(results, result)
	}
	slices.SortFunc(results, func(a, b *tester.Result) int {
		return cmp.Or(cmp.Compare(a.Location.File, b.Location.File), cmp.Compare(a.Location.Row, b.Location.Row))
	})
	return results, modules, ctx.Err()
}

// testWatcher measures coverage, and notes the lines that were reached. Tests run one at a time.
type testWatcher struct {
	*cover.Cover
	reached map[problem.Place]bool
}

func (w *testWatcher) TraceEvent(event topdown.Event) {
	w.Cover.TraceEvent(event)
	if event.Op == topdown.EvalOp {
		if w.reached == nil {
			w.reached = map[problem.Place]bool{}
		}
		w.reached[program.PlaceOf(event.Location)] = true
	}
}

func (w *testWatcher) failureOf(result *tester.Result, modules map[string]*ast.Module) string {
	switch {
	case topdown.IsCancel(result.Error):
		return fmt.Sprintf("it ran for more than %s", testTimeout)
	case result.Error != nil:
		return result.Error.Error()
	case !result.Fail:
		return ""
	}
	var cases []string
	for names, each := range result.SubResults.Iter {
		if each.Fail && len(each.SubResults) == 0 {
			cases = append(cases, strings.Join(names, "."))
		}
	}
	if len(cases) > 0 {
		slices.Sort(cases)
		return "these cases fail: " + strings.Join(cases, ", ")
	}
	for _, rule := range modules[result.Location.File].Rules {
		if rule.Location.Row != result.Location.Row {
			continue
		}
		for _, expr := range slices.Backward(rule.Body) {
			if w.reached[program.PlaceOf(expr.Location)] {
				return fmt.Sprintf("line %d does not hold: %s", expr.Location.Row, strings.Join(strings.Fields(string(expr.Location.Text)), " "))
			}
		}
	}
	return "it does not hold"
}

func (r *TestReport) addCoverage(measured cover.Report) {
	covered, missed := 0, 0
	for _, name := range slices.Sorted(maps.Keys(measured.Files)) {
		if !source.IsRego(name) || program.IsTest(name) {
			continue
		}
		file := measured.Files[name]
		covered, missed = covered+file.CoveredLines, missed+file.NotCoveredLines
		var lines []int
		for _, gap := range file.NotCovered {
			for line := gap.Start.Row; line <= gap.End.Row; line++ {
				lines = append(lines, line)
			}
		}
		slices.Sort(lines)
		for lines = slices.Compact(lines); len(lines) > 0; {
			run := 1
			for run < len(lines) && lines[run] == lines[0]+run {
				run++
			}
			gap := fmt.Sprintf("%s:%d", name, lines[0])
			if run > 1 {
				gap += fmt.Sprintf("-%d", lines[run-1])
			}
			r.Uncovered, lines = append(r.Uncovered, gap), lines[run:]
		}
	}
	if covered > 0 {
		r.Coverage = 100 * float64(covered) / float64(covered+missed)
	}
}

// inputCollector gathers each distinct input that a rule of the rulebook is run on.
type inputCollector struct{ inputs ast.Set }

func (*inputCollector) Enabled() bool               { return true }
func (*inputCollector) Config() topdown.TraceConfig { return topdown.TraceConfig{} }

func (c *inputCollector) TraceEvent(event topdown.Event) {
	if input := event.Input(); input != nil && event.Op == topdown.IndexOp {
		c.inputs.Add(input)
	}
}

func testInputs(ctx context.Context, files source.Files) []map[string]any {
	collector := &inputCollector{inputs: ast.NewSet()}
	_, _, _ = runTests(ctx, files, collector) // Tests that fail or stop short still show inputs.
	var inputs []map[string]any
	for _, input := range collector.inputs.Slice() {
		decoded, _ := ast.JSON(input.Value)
		if object, ok := decoded.(map[string]any); ok {
			inputs = append(inputs, object)
		}
	}
	return inputs
}
