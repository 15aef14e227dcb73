// Package policies loads, checks and tests rulebooks: a seller's rules in Rego, with their data.
//
// Rego fails open: a misspelled path or an undefined value makes a rule vanish without a word.
// Loading finds those faults and reports them all at once, each with its file, line and remedy.
package policies

import (
	"io/fs"

	"github.com/demur-go/demur/internal/problem"
	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/policies/internal/source"
	"github.com/demur-go/demur/screen"
)

// Rulebook is a loaded rulebook. It never changes, and is safe for concurrent use.
type Rulebook rules.Handle

// Load loads the rulebook in a folder, or in a bundle file from `opa build`. Its error is a Problems.
func Load(path string) (*Rulebook, error) {
	var problems problem.List
	files := source.Open(path, &problems)
	return load(files, problems)
}

// LoadFS loads the rulebook at the root of a file system. Its error is a Problems.
func LoadFS(folder fs.FS) (*Rulebook, error) {
	var problems problem.List
	files := source.Read(folder, &problems)
	return load(files, problems)
}

// Hash identifies the content of the rulebook's files, whatever their encoding and line ends.
func (r *Rulebook) Hash() string { return rules.Of(r).Hash }

// Screen returns the screen that knows the rulebook's secrets.
func (r *Rulebook) Screen() *screen.Screen { return rules.Of(r).Screen }
