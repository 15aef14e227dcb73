// Command demur says no for an advertising seller without giving away why.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// commands holds a constructor for each subcommand. Each command's file adds its own.
var commands []func() *cobra.Command

// findingsError ends the program with status 1: findings, or a faulty call. Any other error is
// about usage or a rulebook that does not load, and ends it with status 2.
type findingsError struct{ error }

// errFindings is for a command that has already printed what it found.
var errFindings = findingsError{errors.New("")}

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if message := err.Error(); message != "" {
		fmt.Fprintln(stderr, "demur:", message)
	}
	if errors.As(err, new(findingsError)) {
		return 1
	}
	return 2
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "demur",
		Short: "Say no for an advertising seller without giving away why",
		Long: `demur says no for an advertising seller without giving away why.

Every flag can be set by a variable: --model-url by DEMUR_MODEL_URL.
Exit status: 0 all answered, 1 findings or a faulty call, 2 usage or a rulebook that does not load.`,
		Version:           versionLine(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return applyEnvironment(cmd.Flags()) },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
	})
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	return root
}

// interruptible returns a context that ends on Ctrl-C or SIGTERM, for a command with work to wind down.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
}
