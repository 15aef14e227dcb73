package source

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/demur-go/demur/internal/problem"
)

var (
	// misnamed matches the endings that an editor or a slip gives to a rulebook's file.
	misnamed = regexp.MustCompile(`(?i)\.((rego|ya?ml|json)(\.txt)?|reg|rgo|reog|regp|yam|ymal)$`)
	// ownKey matches a top-level key that demur itself would act on.
	ownKey = regexp.MustCompile(`(?m)^(confidential|public|topics|screen|probes):|^\s*\{\s*"(confidential|public|topics|screen|probes)"\s*:`)
	// packageLine matches the start of a Rego module.
	packageLine = regexp.MustCompile(`(?m)^package \w`)
)

// relevant reports whether the file is loaded, or looks as if it was meant to be.
func relevant(name string) bool {
	return loaded(name) || misnamed.MatchString(name) && !strings.HasSuffix(name, "schema.json")
}

// reportStray speaks up for a file that an OPA bundle would pass over without a word.
func reportStray(name string, text []byte, problems *problem.List) {
	at, base := problem.Place{File: name}, strings.ToLower(path.Base(name))
	stem, _, _ := strings.Cut(base, ".")
	switch {
	case packageLine.Match(text):
		problems.Fail(at, "these rules would be ignored, as the file's name does not end in .rego", "rename it to "+stem+".rego")
	case stem == "cases" || problem.Nearest(stem, []string{"cases"}) != "":
		problems.Add(problem.Mistake, at, "these cases would be ignored, as the file is not named cases.yaml", "rename it")
	case stem == "data" || problem.Nearest(stem, []string{"data"}) != "" || ownKey.Match(text):
		problems.Fail(at, "this data would be ignored, as the file is not named data.yaml or data.json", "rename it, move its content into data.yaml, or take it out of the folder")
	default:
		problems.Add(problem.Advice, at, "this file is ignored, though `opa test` would read it as data",
			fmt.Sprintf("if rules need it, move it to %s", path.Join(path.Dir(name), stem, "data.yaml")))
	}
}
