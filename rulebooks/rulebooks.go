// Package rulebooks embeds the rulebooks that ship with demur: a streaming publisher, a podcast
// network and a retail media network. Load one with policies.LoadFS.
package rulebooks

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

//go:embed streaming podcast retail
var shipped embed.FS

// Names lists the shipped rulebooks, the default first.
func Names() []string { return []string{"streaming", "podcast", "retail"} }

// Open returns the files of the shipped rulebook with that name.
func Open(name string) (fs.FS, error) {
	if !slices.Contains(Names(), name) {
		return nil, fmt.Errorf("no shipped rulebook is named %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	return fs.Sub(shipped, name)
}

// Default returns the files of the streaming publisher's rulebook.
func Default() fs.FS {
	files, err := Open(Names()[0])
	if err != nil {
		panic(err) // The folder is embedded, so this is a broken build.
	}
	return files
}
