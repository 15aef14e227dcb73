package main

import (
	"github.com/spf13/cobra"

	"github.com/demur-go/demur/policies"
	"github.com/demur-go/demur/rulebooks"
)

func addRulebookFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("rulebook", "", "a rulebook's folder or OPA bundle file (default: the built-in streaming publisher)")
}

// loadRulebook loads a folder or a bundle file, or with no path the embedded default.
func loadRulebook(path string) (*policies.Rulebook, error) {
	if path == "" {
		return policies.LoadFS(rulebooks.Default())
	}
	return policies.Load(path)
}
