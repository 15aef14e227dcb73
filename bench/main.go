// Command bench measures a built demur beside stock OPA, in one run on loopback. `make bench` runs it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// setup is what every measure needs.
type setup struct {
	demur, opa, rulebook string
	// postgres is a database's URL, or empty.
	postgres      string
	rounds, calls int
	soakCalls     int
}

func main() {
	s := setup{postgres: os.Getenv("DEMUR_TEST_POSTGRES")}
	flag.StringVar(&s.demur, "demur", "./demur", "the demur binary")
	flag.StringVar(&s.opa, "opa", "opa", "the opa binary")
	flag.StringVar(&s.rulebook, "rulebook", "testdata/harborlight", "the rulebook that the calls are made for")
	flag.IntVar(&s.rounds, "rounds", 5, "how many times each server takes its turn")
	flag.IntVar(&s.calls, "calls", 20_000, "calls in a turn")
	flag.IntVar(&s.soakCalls, "soak-calls", 1_000_000, "calls in the memory measure")
	only := flag.String("only", "speed,postgres,memory", "the measures to take")
	flag.Parse()

	if err := s.run(strings.Split(*only, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (s setup) run(names []string) error {
	var demurErr, rulebookErr error
	s.demur, demurErr = filepath.Abs(s.demur)
	s.rulebook, rulebookErr = filepath.Abs(s.rulebook)
	if err := errors.Join(demurErr, rulebookErr); err != nil {
		return err
	}
	fmt.Printf("%d cores, shared with the load generator; %d connections\n", runtime.NumCPU(), connections)

	measures := map[string]func() error{"speed": s.speed, "postgres": s.replicas, "memory": s.memory}
	for _, name := range names {
		measure := measures[name]
		if measure == nil {
			return fmt.Errorf("there is no measure %q", name)
		}
		fmt.Println()
		if err := measure(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
