package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by `make dist`. Other builds take the module's.
var version string

func init() { commands = append(commands, newVersionCommand) }

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the versions of demur and of the OPA inside it",
		Args:  cobra.NoArgs,
		Run:   func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), "demur", versionLine()) },
	}
}

func versionLine() string {
	own, opa := version, "unknown"
	if build, ok := debug.ReadBuildInfo(); ok {
		if own == "" {
			own = build.Main.Version
		}
		for _, module := range build.Deps {
			if module.Path == "github.com/open-policy-agent/opa" {
				opa = module.Version
			}
		}
	}
	return fmt.Sprintf("%s (OPA %s, %s, %s/%s)", own, opa, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
