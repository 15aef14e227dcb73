package screen

import (
	"strings"
	"testing"
)

func TestOwnChecks(t *testing.T) {
	s := mustNew(t, Config{Checks: []Check{
		{Name: "make-goods", DropIf: `lower(sentence) contains "make-good"`, Place: "data.yaml:9"},
		{Name: "rivals", DropIf: `any(split(sentence, " "), {let word = #; any(["Acme", "Zenit"], word startsWith #)})`},
		{Name: "shouting", DropIf: `sentence matches "!{2,}" || len(sentence) + 1 > 200`},
		{Name: "faulty", DropIf: `sentence contains "oops" && int(sentence) > 0`},
		{Name: "endless", DropIf: `sentence contains "loop" && all(1..400, all(1..400, all(1..400, # > 0))) == false`},
		{Name: "doubling", DropIf: `sentence contains "grow" && (let a = sentence + sentence; ` + strings.Repeat("map(", 40) + "[a]" + strings.Repeat(", # + #)", 40) + `[0] == "")`},
	}})
	wantDropped(t, s, "make-goods", "We owe a Make-Good.\nWe owe a make\u200b-good.")
	wantDropped(t, s, "rivals", "Try Zenit.")
	wantDropped(t, s, "shouting", "No!!")
	wantDropped(t, s, "faulty", "Well, oops.")
	wantDropped(t, s, "endless", "We loop.")
	wantDropped(t, s, "doubling", "We grow.")
	wantKept(t, s, "We make good shows.")
	if _, findings := s.Clean("A make-good."); findings[0].Place != "data.yaml:9" {
		t.Errorf("got %v, want the check's place", findings)
	}
}

func TestEveryFaultyCheckIsReported(t *testing.T) {
	faulty := map[string]Check{
		"needs a name":        {DropIf: "true"},
		"built-in check":      {Name: "terms", DropIf: "true"},
		"needs a drop_if":     {Name: "empty"},
		"unknown name text":   {Name: "misspelled", DropIf: `text contains "a"`},
		"expected bool":       {Name: "untyped", DropIf: `len(sentence)`},
		"may not call now":    {Name: "clock", DropIf: `now().Year() > 2000`},
		"may not call repeat": {Name: "large", DropIf: `repeat(sentence, 9) == ""`},
		"parsing regexp":      {Name: "pattern", DropIf: `sentence matches "("`},
		"data.yaml:4: screen": {Name: "twice", DropIf: "true", Place: "data.yaml:4"},
	}
	config := Config{Checks: []Check{{Name: "twice", DropIf: "false"}}}
	for _, c := range faulty {
		config.Checks = append(config.Checks, c)
	}
	_, err := New(config)
	if err == nil || len(lines(err.Error())) != len(faulty) {
		t.Fatalf("want one line for each faulty check, got %v", err)
	}
	for want := range faulty {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("%q is missing from %v", want, err)
		}
	}
}
