package main

import (
	"bytes"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/demur-go/demur/internal/facts"
)

var recordPromises = flag.Bool("record", false, "add what is new to api.txt")

const promisesFile = "../../api.txt"

// TestPromises compares the exported Go API, the commands and flags, and the routes with api.txt.
func TestPromises(t *testing.T) {
	offered := facts.Union(goAPI(t), commandLine(newRootCommand()), routes(t))
	recorded, err := os.ReadFile(promisesFile)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(recorded), func(char rune) bool { return char == '\n' || char == '\r' })

	for _, line := range facts.Difference(promised, offered) {
		t.Errorf("a promise is broken: %s", line)
	}
	if *recordPromises {
		if err := os.WriteFile(promisesFile, []byte(strings.Join(facts.Union(promised, offered), "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range facts.Difference(offered, promised) {
		t.Errorf("this is new, and for ever once released; if it is meant, run `make api`: %s", line)
	}
}

func goAPI(t *testing.T) []string {
	var lines []string
	sources, _ := filepath.Glob("../../*/*.go")
	for _, source := range sources {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, source, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(source, "_test.go") || file.Name.Name == "main" || !ast.FileExports(file) {
			continue
		}
		show := func(node any) string {
			var text bytes.Buffer
			_ = printer.Fprint(&text, files, node)
			return strings.Join(strings.Fields(text.String()), " ")
		}
		for _, declaration := range file.Decls {
			for _, line := range describe(declaration, show) {
				lines = append(lines, "go "+file.Name.Name+": "+line)
			}
		}
	}
	return lines
}

func describe(declaration ast.Decl, show func(any) string) []string {
	if function, isFunction := declaration.(*ast.FuncDecl); isFunction {
		receiver := ""
		if function.Recv != nil {
			if receiver = show(function.Recv.List[0].Type); !ast.IsExported(strings.TrimPrefix(receiver, "*")) {
				return nil
			}
			receiver = "(" + receiver + ")."
		}
		return []string{"func " + receiver + function.Name.Name + strings.TrimPrefix(show(function.Type), "func")}
	}

	var lines []string
	group := declaration.(*ast.GenDecl)
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			lines = append(lines, group.Tok.String()+" "+show(spec))
		case *ast.TypeSpec:
			structure, isStruct := spec.Type.(*ast.StructType)
			if !isStruct {
				lines = append(lines, "type "+show(spec))
				continue
			}
			lines = append(lines, "type "+spec.Name.Name+" struct")
			for _, field := range structure.Fields.List {
				kind := show(field.Type)
				if field.Tag != nil {
					kind += " " + field.Tag.Value
				}
				for _, name := range field.Names {
					lines = append(lines, "type "+spec.Name.Name+" struct, "+name.Name+" "+kind)
				}
			}
		}
	}
	return lines
}

func commandLine(command *cobra.Command) []string {
	lines := []string{"command " + command.CommandPath()}
	command.LocalFlags().VisitAll(func(option *pflag.Flag) {
		lines = append(lines, fmt.Sprintf("command %s --%s (%s, default %q)", command.CommandPath(), option.Name, option.Value.Type(), option.DefValue))
	})
	for _, child := range command.Commands() {
		lines = append(lines, commandLine(child)...)
	}
	return lines
}

// routes reads the OpenAPI document, to which the server's own tests hold its router.
func routes(t *testing.T) []string {
	var document struct{ Paths map[string]map[string]any }
	data, err := os.ReadFile("../../server/openapi.yaml")
	if err == nil {
		err = yaml.Unmarshal(data, &document)
	}
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for path, operations := range document.Paths {
		for method := range operations {
			if slices.Contains([]string{"get", "post", "put", "patch", "delete"}, method) {
				lines = append(lines, "route "+strings.ToUpper(method)+" "+path)
			}
		}
	}
	return lines
}
