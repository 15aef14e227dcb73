package policies_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/demur-go/demur/policies"
)

// when makes a one-line rule with that condition, and saying one with those fields in its head.
func when(condition string) string {
	return `decline contains {"rule": "some_rule", "category": "budget"} if {` + condition + "}\n"
}

func saying(fields, condition string) string {
	return `decline contains {"rule": "some_rule", "category": "budget", ` + fields + `} if {` + condition + "}\n"
}

type fault struct {
	name  string
	files fstest.MapFS
	// want has a pattern for each problem, one a line.
	want string
}

func wantRefused(t *testing.T, faults []fault) {
	t.Helper()
	for _, each := range faults {
		t.Run(each.name, func(t *testing.T) {
			_, err := policies.LoadFS(each.files)
			problems, ok := errors.AsType[policies.Problems](err)
			if !ok {
				t.Fatalf("the error is %v, want problems", err)
			}
			wantProblems(t, problems, strings.Split(each.want, "\n")...)
		})
	}
}

func TestFaultyRulesAreRefused(t *testing.T) {
	wantRefused(t, []fault{
		{"empty", fstest.MapFS{}, "empty...demur init"},
		{"no rules", folder("", ""), "rules.rego:1: the rulebook is empty"},
		{"empty file", folder(anyRule, "", "more.rego", ""), "more.rego...package rulebook"},
		{"wrong package", fstest.MapFS{"a.rego": {Data: []byte("package rulebok\n" + anyRule)}}, "a.rego:1...package rulebok\na.rego:2...would be ignored"},
		{"one file in a wrong package", folder(anyRule, "", "b.rego", "package rulebook.extra\n"+anyRule), "b.rego:2...would be ignored"},
		{"misspelled set", folder(anyRule+"\n"+strings.Replace(anyRule, "decline", "declines", 1), ""), `rules.rego:3...did you mean "decline"`},
		{"renamed set", folder(anyRule+"\n"+strings.Replace(anyRule, "decline", "deny", 1), ""), `rules.rego:3..."deny" would be ignored`},
		{"not a set", folder(`max_disclosure := "none"`, ""), "rules.rego:2: max_disclosure must be a set"},
		{"syntax", folder("decline contains {\"rule\": \"a\"\n\"category\": \"b\"} if true", ""), "rules.rego:3: syntax"},
		{"network", folder(when(`http.send({"method": "get", "url": "http://127.0.0.1"})`), ""), "rules.rego:2: http.send is refused"},
		{"clock", folder(when(`time.now_ns() > 5`), ""), "time.now_ns is refused...input.today"},
		{"chance in a test", folder(anyRule, "", "a_test.rego", "package a_test\ntest_a if rand.intn(\"a\", 2) == 0"), "a_test.rego:2: rand.intn is refused"},
		{"refused as a mock", folder(when(`upper("a") with upper as uuid.rfc4122`), ""), "uuid.rfc4122 is refused"},
		{"unknown function", folder(when(`startwith(input.brand, "a")`), ""), `did you mean "startswith"`},
		{"bare fact", folder(when(`budget < 5`), ""), "rules.rego:2...did you mean input.budget"},

		{"fact", folder(when(`input.budgte < 5`), ""), `rules.rego:2: unknown fact input.budgte; did you mean "budget"?`},
		{"nested fact", folder(when(`input.flight.dayz < 5`), ""), `unknown fact input.flight.dayz; did you mean "days"?`},
		{"negated fact", folder(when(`not input.brnd`), ""), `unknown fact input.brnd`},
		{"imported fact", folder("import input.flight as f\n"+when(`f.dayz < 5`), ""), `rules.rego:3: unknown fact input.flight.dayz`},
		{"fact by object.get", folder(when(`object.get(input, "budgt", 0) < 5`), ""), `unknown fact input.budgt`},
		{"fact by a path", folder(when(`object.get(input, ["flight", "dayz"], 0) < 5`), ""), `unknown fact input.flight.dayz`},
		{"fact in a package", folder(when(`some p in input.packages; p.budgett < 5`), ""), `unknown fact input.packages[_].budgett`},
		{"fact in a function", folder(when(`short(input.flight)`)+`short(f) if object.get(f, "dayz", 0) < 5`, ""), `rules.rego:3: unknown fact input.flight.dayz`},
		{"fact in every", folder(when(`every p in input.packages { p.cmp < 5 }`), ""), `input.packages[_].cmp; did you mean "cpm"?`},
		{"list as a mapping", folder(when(`input.topics.gambling`), ""), "`\"gambling\" in input.topics`"},
		{"free text", folder(when(`contains(input.request.brief, "a")`), ""), "input.request.brief is never there"},
		{"order with text", folder(when(`input.budget < "100"`), ""), `type mismatch: input.budget (a number) is compared with "100" (text)`},
		{"list with text", folder(when(`input.channels == "ctv"`), ""), `type mismatch: input.channels (a list)`},
		{"in a scalar", folder(when(`"a" in input.brand`), ""), `input.brand (text) is not a list`},
		{"built-in's operand", folder(when(`startswith(input.budget, "1")`), ""), `rules.rego:2: type mismatch`},
		{"date", folder(when(`input.flight.start < "03/01/2027"`), ""), `"03/01/2027" is not a date`},

		{"data path", folder(when(`input.budget < data.public.minimun`), "public: {minimum: 5}"), `rules.rego:2: unknown data path data.public.minimun; did you mean "minimum"?`},
		{"data root", folder(when(`input.budget < data.pubic.minimum`), "public: {minimum: 5}"), `data.pubic; did you mean "public"?`},
		{"imported data", folder("import data.public as p\n"+when(`input.budget < p.minimun`), "public: {minimum: 5}"), `rules.rego:3: unknown data path data.public.minimun`},
		{"data by object.get", folder(when(`input.budget < object.get(data.public, "minimun", 0)`), "public: {minimum: 5}"), `rules.rego:2: unknown data path..."minimum"`},
		{"column", folder(when(`some r in data.public.rows; input.budget < r.amonut`), "public: {rows: [{amount: 5}]}"), `rules.rego:2: unknown data path..."amonut"`},
		{"column in one row", folder(when(`some r in data.public.rows; input.budget < r.amount`), "public:\n  rows:\n  - amount: 5\n  - amonut: 6"), `data.yaml:4: unknown key "amonut"..."amount"`},
		{"rule of another package", folder(when(`data.lib.smal`), "", "lib.rego", "package lib\nsmall if input.budget < 5"), `data.lib.smal; did you mean "small"?`},
	})
}

func TestFaultyHeadsAreRefused(t *testing.T) {
	wantRefused(t, []fault{
		{"seller's value", folder(saying(`"reason": input.seller.explanation`, `input.budget < 5`), ""), "rules.rego:2: input.seller.explanation can be undefined...object.get"},
		{"unproven fact", folder(saying(`"note": sprintf("%v", [input.cpm])`, `input.budget < 5`), ""), "input.cpm can be undefined"},
		{"proven only under not", folder(saying(`"note": input.brand`, `not input.brand == "a.example"`), ""), "input.brand can be undefined"},
		{"only the parent proven", folder(saying(`"figures": {"days": input.flight.days}`, `input.flight.start`), ""), "input.flight.days can be undefined"},
		{"template", folder(saying(`"note": concat("", [$"x", input.brand])`, `true`), ""), "input.brand can be undefined"},
		{"helper", folder(saying(`"note": why`, `true`)+`why := "x" if input.budget < 5`, ""), "why can be undefined...default"},
		{"function", folder(saying(`"note": why(1)`, `true`)+`why(_) := input.brand`, ""), "why(1) can be undefined"},
		{"built in the body", folder(`decline contains d if { d := {"rule": "a_b", "category": "price", "reason": input.seller.why} }`, ""), "input.seller.why can be undefined"},
		{"built by a helper", folder("decline contains d if some d in mine\n"+`mine contains {"rule": "a_b", "category": "price", "note": input.brand} if true`, ""), "rules.rego:3: input.brand can be undefined"},
		{"cap", folder(`max_disclosure contains input.buyer.level`, ""), "input.buyer.level can be undefined"},

		{"field", folder(saying("\n"+`"reson": "No."`, `true`), ""), `rules.rego:3: a decline has no field "reson"; did you mean "reason"?`},
		{"no id", folder(`decline contains {"category": "price"} if true`, ""), `a decline needs the field "rule"`},
		{"not a mapping", folder(`decline contains "no" if true`, ""), "a decline must be a mapping, not text"},
		{"category", folder(`decline contains {"rule": "a_b", "category": "pricee"} if true`, ""), `"pricee" for category; did you mean "price"?`},
		{"level", folder(saying(`"disclose": "all"`, `true`), ""), "use one of none, reason, figures"},
		{"cap's level", folder(`max_disclosure contains "reasons"`, ""), `did you mean "reason"?`},
		{"action", folder(saying(`"suggestions": [{"action": "increase_budgt"}]`, `true`), ""), `did you mean "increase_budget"?`},
		{"try", folder(saying(`"suggestions": [{"action": "increase_cpm", "try": {"cmp": 5}}]`, `true`), ""), `try has no field "cmp"; did you mean "cpm"?`},
		{"try's type", folder(saying(`"suggestions": [{"action": "change_channel", "try": {"channels": "ctv"}}]`, `true`), ""), "channels must be a list, not text"},
		{"review's field", folder(`review contains {"rule": "a_b", "reason": "x"} if true`, ""), `a review has no field "reason"`},
		{"field by union", folder(`decline contains object.union({"rule": "a_b"}, {"shadw": true}) if true`, ""), `did you mean "shadow"?`},
		{"category in a table", folder(`decline contains {"rule": "a_b", "category": c} if some c in data.public.kinds`, "public:\n  kinds:\n  - price\n  - budgt"), `data.yaml:4: unknown value "budgt"`},
		{"whole member in a table", folder(`decline contains d if some d in data.rows`, "rows:\n- {rule: a_b, verbatim: yes}"), "data.yaml:2: verbatim must be true or false"},
	})
}

func TestFaultyDataIsRefused(t *testing.T) {
	least := when(`input.budget < data.public.least`)
	wantRefused(t, []fault{
		{"octal", folder(anyRule, "confidential:\n  ids: [017]"), "data.yaml:2: 017 would be read as the number 15"},
		{"long id", folder(anyRule, "confidential: {id: 123456789012345678901234}"), "would be read as the number"},
		{"comma in a list", folder(anyRule, "public: {a: [25,000]}"), "000 would be read as"},
		{"comma in a mapping", folder(anyRule, "public: {a: 38,5}"), `the comma in "38,5"`},
		{"dotted thousands", folder(least, "public: {least: 25.000}"), "write 25000 or 25"},
		{"infinity", folder(anyRule, "public: {a: .inf}"), ".inf is not a number"},
		{"grouped digits", folder(least, "public:\n  least: 25,000"), `data.yaml:2: public.least is the text "25,000", but rules.rego:2 uses it as a number`},
		{"sign in a table", folder(when(`some c in input.channels; input.cpm < data.confidential.floors[c]`), "confidential:\n  floors:\n    ctv: 5\n    olv: $7"), `data.yaml:4: confidential.floors.olv is the text "$7"`},
		{"beside the seller's value", folder(when(`input.seller.left < data.public.least`), `public: {least: "25,000"}`), "uses it as a number"},
		{"through to_number", folder(when(`input.budget < to_number(data.public.least)`), "public: {least: 25k}"), "uses it as a number"},
		{"left blank", folder(least, "public:\n  least:"), "public.least is empty"},
		{"no as a condition", folder(when(`data.public.closed`), "public: {closed: NO}"), "uses it as true or false"},
		{"id as a number", folder(when(`input.buyer.id in data.confidential.held`), "confidential: {held: [4411]}"), "the number 4411...as text"},
		{"scalar for a list", folder(when(`input.brand in data.confidential.held`), "confidential: {held: a.example}"), "uses it as a list"},
		{"date", folder(when(`input.today < data.public.until`), "public: {until: 2027-3-1}"), `data.yaml:1: "2027-3-1" is not a date`},
		{"repeated key", folder(anyRule, "public:\n  a: 1\n  a: 2"), `data.yaml:3: the key "a" is already set on line 2`},
		{"repeated key in JSON", folder(anyRule, "", "public/data.json", "{\"a\": 1,\n\"a\": 2}"), `public/data.json:2: the key "a"`},
		{"set by two files", folder(anyRule, "public: {a: 1}", "public/data.yaml", "a: 2"), "public/data.yaml:1: public.a is already set at data.yaml:1"},
		{"tab", folder(least, "public:\n\tleast: 5"), "data.yaml:2...tab"},
		{"no-break space", folder(anyRule, "seller:\n  name:\u00a0A\n  voice: b"), "data.yaml:2...no-break space"},
		{"pasted indentation", folder(anyRule, "confidential:\n\u00a0 a: b"), "data.yaml:2...no-break space\ndata.yaml:2: unknown key"},
		{"second document", folder(anyRule, "public: {}\n---\nconfidential: {a: b}"), "data.yaml:2: a second YAML document"},
		{"alias of itself", folder(anyRule, "public: &a [*a]"), "nest more than 100 deep"},
		{"a list", folder(anyRule, "- a"), "not a mapping"},
		{"misnamed", folder(anyRule, "", "Data.YAML", "a: 1"), "Data.YAML: this data would be ignored"},
		{"secrets apart", folder(anyRule, "", "secrets.yaml", "confidential: {a: b}"), "secrets.yaml: this data would be ignored"},
		{"saved as text", folder(anyRule, "", "more.rego.txt", "package rulebook\n"), "rename it to more.rego"},

		{"top-level key", folder(anyRule, "confidental: {a: b}"), `data.yaml:1...did you mean "confidential"?`},
		{"seller's key", folder(anyRule, "seller: {curency: USD}"), `unknown key "seller.curency"; did you mean "currency"?`},
		{"currency", folder(anyRule, "seller: {currency: usd}"), "not a currency code"},
		{"language", folder(anyRule, "seller: {language: English language}"), "not a language tag"},
		{"rate", folder(anyRule, "seller: {exchange_rates: {EUR: 0}}"), "above zero"},
		{"dimension", folder(anyRule, "seller: {proposal_refinement: {supported_dimensions: [cmp]}}"), `did you mean "cpm"?`},
		{"topic", folder(anyRule, "topics: {a: {phrase: [x]}}"), `did you mean "phrases"?`},
		{"topic's phrases", folder(anyRule, "topics: {a: casino}"), "not a list"},
		{"check", folder(anyRule, "screen: [{name: a}]"), "needs both"},
		{"check's expression", folder(anyRule, "screen:\n- name: a\n  drop_if: sentense =="), "data.yaml:3"},
		{"guarded fact", folder(anyRule, "probes: {facts: [brand]}"), `unknown value "brand"`},
		{"limit", folder(anyRule, "probes: {limit: 0}"), "whole number"},
		{"window", folder(anyRule, "probes: {window: 24}"), "not a length of time"},
		{"resolution", folder(anyRule, "probes: {resolution: {budget: 5}}"), "not in probes.facts"},
		{"generic decline", folder(anyRule, "seller:\n  generic_decline: Ask Norvantis.\nconfidential: {a: Norvantis}"), "data.yaml:2: seller.generic_decline cannot be sent"},
	})
}

func TestEveryProblemComesAtOnce(t *testing.T) {
	rego := when(`input.budgte < 5`) + when(`time.now_ns() > data.public.nope`) + saying(`"reason": input.seller.why`, `"gamblng" in input.topics`)
	wantRefused(t, []fault{
		{"compiles", folder(rego, "probes: {limit: -1}\ntopics: {gambling: []}\npublic: {}"),
			"data.yaml:1\nrules.rego:2...budgte\nrules.rego:3...refused\nrules.rego:3...nope\nrules.rego:4...undefined\nrules.rego:4...gamblng"},
		{"one file does not parse", folder(when(`input.budgte < 5`), "", "b.rego", "package rulebook\nx := {"), "b.rego:2: syntax\nrules.rego:2...budgte"},
		{"does not compile", folder(when(`input.budgte < 5`)+when(`nope(1)`), ""), "rules.rego:2...budgte\nrules.rego:3...nope"},
	})
}

var today = time.Date(2027, 1, 15, 0, 0, 0, 0, time.UTC)

func TestCheckFindsWhatLoadingLetsPass(t *testing.T) {
	const floor = "confidential: {floor: 38.5, vendor: Norvantis}"
	for _, each := range []fault{
		{"topic", folder(when(`"gamblng" in input.topics`), "topics: {gambling: [casino]}"), `rules.rego:2: unknown topic "gamblng"; did you mean "gambling"?`},
		{"topic in a table", folder(when(`some r in data.public.rows; r.topic in input.topics`), "public:\n  rows:\n  - topic: vapes"), `data.yaml:3: unknown topic "vapes"`},
		{"channel as a key", folder(when(`some c in input.channels; input.cpm < data.public.least[c]`), "public:\n  least:\n    ctv: 5\n    cvt: 6"), `data.yaml:4: unknown channel "cvt"; did you mean "ctv"?`},
		{"channel in only", folder(saying(`"only": {"channels": ["CTV"]}`, `true`), ""), `unknown channel "CTV"; did you mean "ctv"?`},
		{"task", folder(when(`input.task in {"refine_proposal"}`), ""), `did you mean "refine_proposals"?`},
		{"country", folder(when(`"UK" in input.countries`), ""), `unknown country "UK"`},
		{"top-level key", folder(anyRule, "rates: {a: 1}"), `data.yaml:1: unknown key "rates"`},
		{"wording", folder(saying(`"reason": "Norvantis is down."`, `true`), floor), `rules.rego:2: the screen's...Norvantis is down...data.yaml:1 (confidential.vendor)`},
		{"wording in a table", folder(saying(`"reason": data.public.why`, `true`), floor+"\npublic: {why: Ask some_rule.}"), `data.yaml:2: the screen's...Ask some_rule`},
		{"wording from a secret", folder(saying(`"reason": sprintf("Pay %v.", [data.confidential.floor])`, `true`), floor), "holds confidential data"},
		{"secret figure", folder(saying(`"disclose": "figures", "figures": {"least": data.confidential.floor}`, `true`), floor), "38.5 is confidential"},
		{"derived figure", folder(saying(`"disclose": "figures", "figures": {"least": data.confidential.floor * 2}`, `true`), floor), "derived from confidential"},
		{"dates crossed", folder(anyRule, "public: {a: {start: 2027-05-01, end: 2027-04-01}}"), "before it starts"},
		{"missing column", folder(when(`some r in data.public.rows; input.cpm < to_number(object.get(r, "amount", "none"))`), "public:\n  rows:\n  - {}"), `data.yaml:3...has no "amount"`},

		{"expired", folder(anyRule, "public:\n  a: {end: 2027-01-14}\n  b: {end: 2027-01-15}"), "data.yaml:2: advice: public.a expired on 2027-01-14"},
		{"unread column", folder(when(`some r in data.public.rows; input.cpm < r.amount`), "public: {rows: [{amount: 1, until: x, note: y}]}"), `advice: no rule reads the key "until"`},
		{"stray file", folder(anyRule, "", "rates.yaml", "a: 1"), "rates.yaml: advice...rates/data.yaml"},
		{"not of an absent fact", folder(when(`not input.brand in {"a.example"}`), ""), "advice: when input.brand is absent"},
		{"helper with gaps", folder(saying(`"note": why`, `true`)+"why := \"a\" if input.cpm < 5\nwhy := \"b\" if input.cpm >= 5", ""), "advice: why can be undefined"},
	} {
		t.Run(each.name, func(t *testing.T) {
			problems := mustLoad(t, each.files).Check(today)
			wantProblems(t, problems, each.want)
			if len(problems) == 1 && problems[0].Warning != strings.Contains(each.want, "advice") {
				t.Errorf("Warning is %v", problems[0].Warning)
			}
		})
	}
}

func TestSoundRulebooksHaveNoProblems(t *testing.T) {
	const least = "public: {least: {ctv: 5, default: 3}}"
	for name, files := range map[string]fstest.MapFS{
		"no data":               {"rules.rego": {Data: []byte("package rulebook\n" + anyRule)}},
		"proven by a test":      folder(saying(`"reason": input.seller.why`, `input.seller.why != ""`), ""),
		"proven by a helper":    folder(saying(`"figures": {"b": input.budget}`, `small`)+"small if input.budget < 5", ""),
		"proven by an alias":    folder(saying(`"figures": {"d": input.flight.days}`, `f := input.flight; f.days < 5`), ""),
		"proven look-up":        folder(saying(`"figures": {"l": data.public.least[c]}`, `some c in input.channels; input.cpm < data.public.least[c]`), least),
		"proven helper":         folder(saying(`"figures": {"l": least}`, `input.cpm < least`)+"least := 5 if input.budget < 9", ""),
		"proven call":           folder(saying(`"figures": {"l": of(c)}`, `some c in input.channels; input.cpm < of(c)`)+"of(c) := data.public.least[c]", least),
		"proven for a function": folder(saying(`"figures": {"l": twice}`, `input.cpm < 5`)+"twice := input.cpm * 2", ""),
		"proven in a package":   folder(saying(`"note": p.product`, `some p in input.packages; p.product != ""`), ""),
		"default":               folder(saying(`"note": why`, `true`)+"default why := \"a\"\nwhy := input.brand", ""),
		"else":                  folder(saying(`"note": why(input.task)`, `true`)+`why(t) := "a" if t == "get_products" else := "b"`, ""),
		"always there":          folder(saying(`"note": concat(" ", [input.task, input.today]), "only": {"channels": input.channels}`, `true`), ""),
		"template":              folder(saying(`"note": $"offered {input.cpm}"`, `true`), ""),
		"comprehension":         folder(saying(`"only": {"products": [p.product | some p in input.packages]}`, `true`), ""),
		"optional column":       folder(when(`some r in data.public.rows; input.cpm < r.amount; not r.paused`), "public: {rows: [{amount: 1}]}"),
		"empty table":           folder(when(`some r in data.public.rows; input.cpm < r.amount`), "public:\n  rows:"),
		"tested type":           folder(when(`some v in data.public.mixed; is_number(v); input.cpm < v`), "public: {mixed: [1, a]}"),
		"Norway":                folder(when(`some c in input.countries; c in data.public.barred`), "public: {barred: [NO, SE]}"),
		"dates":                 folder(when(`input.today < data.public.until`), "public: {until: 2027-03-01}"),
		"mixed column":          folder(when(`some r in data.public.rows; r.v in input.channels`)+when(`some r in data.public.rows; r.v in input.countries`), "public: {rows: [{v: ctv}, {v: US}]}"),
		"public figure":         folder(saying(`"disclose": "figures", "figures": {"l": data.confidential.l}`, `true`), "confidential: {l: 7000}\npublic: {l: 7000}"),
		"disclosed in wording":  folder(saying(`"disclose": "figures", "figures": {"l": 7000}, "reason": "We start at $7,000."`, `true`), ""),
		"table of members":      folder(`decline contains r.then if { some r in data.rows; input.cpm < r.under }`, "rows: [{under: 5, then: {rule: a_b, category: price}}]"),
		"editor's files":        folder(anyRule, "", ".regal/config.yaml", "a: 1", "data.schema.json", "{}", "data.yaml.bak", "x", "README.md", "x", "cases.yaml", "cases: []"),
	} {
		t.Run(name, func(t *testing.T) { wantProblems(t, mustLoad(t, files).Check(today)) })
	}
}
