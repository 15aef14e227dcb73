package policies_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/util"

	"github.com/demur-go/demur/internal/facts"
	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/policies"
	"github.com/demur-go/demur/rulebooks"
)

// offer returns the facts of the ith call. No two are alike.
func offer(i int) facts.Facts {
	return facts.Facts{
		Task: facts.GetProducts, Today: "2027-01-15", Buyer: map[string]any{"id": fmt.Sprint("buyer-", i), "tier": "standard"}, Seller: map[string]any{},
		Budget: new(500 + float64(i)/1000), CPM: new(10 + float64(i)/1e6), DiscountPercent: new(30.0),
		Channels: []string{"ctv"}, Topics: []string{"topic_7"},
	}
}

// benchmarkCalls evaluates each call as a decline does: once, twice for suggestions, twice for the probe guard.
func benchmarkCalls(b *testing.B, rulebook *policies.Rulebook) {
	book := rules.Of(rulebook)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		call := offer(i)
		variants := [5]facts.Facts{call, call, call, call, call}
		variants[1].Budget, variants[1].CPM, variants[1].DiscountPercent = new(25000.0), nil, nil
		variants[2].Budget, variants[2].CPM, variants[2].DiscountPercent = new(25000.0), new(38.5), nil
		variants[3].CPM, variants[4].DiscountPercent = new(0.0), new(100.0)
		for j := range variants {
			if verdict, err := book.Evaluate(b.Context(), &variants[j]); err != nil || j == 0 && len(verdict.Declines) == 0 {
				b.Fatal(verdict, err)
			}
		}
	}
}

func benchmarkBesideOPA(b *testing.B, rulebook *policies.Rulebook) {
	b.Run("five_evaluations", func(b *testing.B) { benchmarkCalls(b, rulebook) })
	b.Run("plain_OPA_once", func(b *testing.B) {
		query := plainOPA(b, rulebook, "data.rulebook.decline")
		encoded, _ := json.Marshal(offer(1))
		input := util.MustUnmarshalJSON(encoded)
		b.ReportAllocs()
		for b.Loop() {
			if _, err := query.Eval(b.Context(), rego.EvalInput(input)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkHarborlight(b *testing.B) {
	rulebook, _ := policies.Load(harborlight)
	benchmarkBesideOPA(b, rulebook)
}

func BenchmarkDefault(b *testing.B) { benchmarkBesideOPA(b, mustLoad(b, withRows(0))) }

func manyRules(count int) fstest.MapFS {
	var rego, data strings.Builder
	data.WriteString("topics:\n")
	for i := range count {
		fmt.Fprintf(&rego, "decline contains {\"rule\": \"rule_%d\", \"category\": \"price\"} if { \"topic_%[1]d\" in input.topics; input.cpm < 50 }\n", i)
		fmt.Fprintf(&data, "  topic_%d: []\n", i)
	}
	return folder(rego.String(), data.String())
}

func BenchmarkRules(b *testing.B) {
	for _, count := range []int{10, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmarkBesideOPA(b, mustLoad(b, manyRules(count))) })
	}
}

// withRows returns the default rulebook with more rows, spread over three of its tables.
func withRows(count int) fstest.MapFS {
	files := fstest.MapFS{}
	names, _ := fs.Glob(rulebooks.Default(), "*")
	for _, name := range names {
		if text, err := fs.ReadFile(rulebooks.Default(), name); err == nil {
			files[name] = &fstest.MapFile{Data: text}
		}
	}
	for i, table := range [][2]string{
		{"blocked_domains", "site%d.example: true"}, {"credit_holds", "held-%d: {end: 2045-12-31}"}, {"cpm_floors/products", "product_%d: 12.5"},
	} {
		var rows strings.Builder
		for row := i; row < count; row += 3 {
			fmt.Fprintf(&rows, table[1]+"\n", row)
		}
		if count > 0 {
			files["confidential/"+table[0]+"/data.yaml"] = &fstest.MapFile{Data: []byte(rows.String())}
		}
	}
	return files
}

func BenchmarkRows(b *testing.B) {
	for _, count := range []int{10, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmarkCalls(b, mustLoad(b, withRows(count))) })
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, each := range []struct {
		name  string
		files fstest.MapFS
	}{{"default", withRows(0)}, {"100000_rows", withRows(100_000)}, {"10000_rules", manyRules(10_000)}} {
		b.Run(each.name, func(b *testing.B) {
			for b.Loop() {
				mustLoad(b, each.files)
			}
		})
	}
}
