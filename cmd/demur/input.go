package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

// openInput opens the file named by a command's one argument, or standard input for "-" or none.
func openInput(cmd *cobra.Command, args []string, hint string) (io.ReadCloser, error) {
	if len(args) == 1 && args[0] != "-" {
		if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
			return nil, fmt.Errorf("%s is a folder: name a file here, and a rulebook with --rulebook", args[0])
		}
		return os.Open(args[0])
	}
	if file, isFile := cmd.InOrStdin().(*os.File); isFile && len(args) == 0 {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			return nil, fmt.Errorf("nothing to read: %s", hint)
		}
	}
	return io.NopCloser(cmd.InOrStdin()), nil
}

// faultsFound is the status of a run that has reported its faulty lines.
func faultsFound(count int, err error) error {
	if err == nil && count > 0 {
		return errFindings
	}
	return err
}
