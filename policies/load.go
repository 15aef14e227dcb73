package policies

import (
	"context"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/demur-go/demur/internal/document"
	"github.com/demur-go/demur/internal/problem"
	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/policies/internal/engine"
	"github.com/demur-go/demur/policies/internal/program"
	"github.com/demur-go/demur/policies/internal/settings"
	"github.com/demur-go/demur/policies/internal/source"
	"github.com/demur-go/demur/screen"
)

func load(files source.Files, problems problem.List) (*Rulebook, error) {
	if files == nil {
		return nil, publish(problems)
	}
	data, _ := files.Data(&problems)
	set := settings.Read(data, &problems)
	compiled := program.Compile(files, data, &problems)
	if problems.Failed() {
		return nil, publish(problems)
	}
	book := &rules.Book{Hash: files.Hash(), Seller: set.Seller, Topics: set.Topics, Probes: set.Probes, Files: files,
		Data: data.Decoded().(map[string]any), Withheld: map[float64]bool{}, Findings: problems,
		TestInputs: func(ctx context.Context) []map[string]any { return testInputs(ctx, files) }}
	config := screen.Config{Checks: set.Checks, Public: []string{set.Seller.Name}}
	data.Get("confidential").Walk(func(n *document.Node) {
		if n.Kind == document.Text || n.Kind == document.Number {
			config.Confidential = append(config.Confidential, screen.Entry{Text: n.Value, Place: n.Place.String()})
		}
		if n.Kind == document.Number {
			book.Withheld[n.Float()] = true
		}
	})
	data.Get("public").Walk(func(n *document.Node) {
		if n.Kind == document.Text || n.Kind == document.Number {
			config.Public = append(config.Public, n.Value)
		}
		if n.Kind == document.Number {
			delete(book.Withheld, n.Float())
		}
	})
	origins := map[*ast.Rule]engine.Origin{}
	for _, member := range compiled.Members {
		written := engine.Wording{Written: map[string]bool{}}
		ast.WalkTerms(member.Rule, func(term *ast.Term) bool {
			if object, ok := term.Value.(ast.Object); ok {
				object.Foreach(func(key, value *ast.Term) {
					text, ok := value.Value.(ast.String)
					entry := screen.Entry{Text: string(text), Place: program.PlaceOf(value.Location).String()}
					switch name, _ := key.Value.(ast.String); {
					case !ok:
					case name == "rule":
						config.RuleIDs = append(config.RuleIDs, entry)
					case name == "note":
						config.Notes = append(config.Notes, entry)
					case name == "title" || name == "url":
						config.Public = append(config.Public, entry.Text)
					case name == "reason" || name == "hint":
						config.Sayable = append(config.Sayable, entry.Text)
						written.Written[entry.Text] = true
					}
				})
			}
			return false
		})
		origins[member.Rule] = engine.Origin{Reason: written, Hint: written}
	}
	var err error
	if book.Screen, err = screen.New(config); err == nil {
		book.Evaluator, err = engine.New(compiled, data, origins, nil)
	}
	if err != nil {
		return nil, Problems{{Message: err.Error()}}
	}
	if set.Generic == "" {
		set.Generic = "We are not able to take this on."
	}
	book.Generic, _ = book.Screen.Clean(set.Generic)
	return (*Rulebook)(rules.Wrap(book)), nil
}
