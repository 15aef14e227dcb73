package composer_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/demur-go/demur/composer"
	"github.com/demur-go/demur/internal/facts"
	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/policies"
)

// careless is a generated rulebook whose author put secrets wherever they would fit.
// Rule i fires for a call whose seller has "fire<i>": true.
type careless struct {
	*composer.Composer
	random  *rand.Rand
	secrets []string
	// hidden lists the rules at `none`.
	hidden []int
}

const generatedRules = 12

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func madeUpName(random *rand.Rand) string {
	name := pick(random, "Zor", "Quav", "Brix", "Thal", "Vesk", "Ombr")
	for range 3 {
		name += pick(random, "an", "ik", "ovu", "esh", "yra", "ul", "ont")
	}
	return name
}

func generateRulebook(t testing.TB, seed uint64) *careless {
	random := rand.New(rand.NewPCG(seed, 1))
	book := &careless{random: random}
	rego, confidential := "package rulebook\n", map[string]any{}
	for i := range generatedRules {
		id, vendor := strings.ToLower(madeUpName(random))+"_check", madeUpName(random)
		unit, floor := fmt.Sprintf("INV-%d", 10000+random.IntN(89999)), float64(2000+random.IntN(700)*10+1+random.IntN(9))/100
		confidential[fmt.Sprint("entry", string(rune('a'+i)))] = map[string]any{"vendor": vendor, "units": []string{unit}, "floor": floor}
		book.secrets = append(book.secrets, id, vendor, unit, fmt.Sprint(floor))

		head := map[string]any{
			"rule": id, "category": pick(random, rules.Categories...), "note": "blocked because " + vendor + " holds " + unit,
			"disclose": pick(random, rules.Levels...), "reason": book.leak(), "verbatim": random.IntN(2) == 0,
			"figures": map[string]any{pick(random, "minimum", strings.ToLower(vendor)+"_rate"): pick(random, floor, 5000)},
		}
		if i < 3 {
			head["disclose"] = "none"
		}
		if random.IntN(2) == 0 {
			head["suggestions"] = []any{map[string]any{"action": pick(random, rules.Actions...), "hint": book.leak()}}
		}
		if random.IntN(3) == 0 {
			head["cite"] = map[string]any{"title": pick(random, "Our standards", vendor+" terms"), "url": "https://seller.example/" + pick(random, "terms", unit)}
		}
		if i >= 3 && random.IntN(8) == 0 {
			head["retry_after"] = 1 + random.IntN(3600)
		} else if head["disclose"] == "none" {
			book.hidden = append(book.hidden, i)
		}
		text := encode(head)
		if random.IntN(3) == 0 {
			text = strings.Replace(text, encode(head["reason"]), `object.get(input.seller, "explanation", "")`, 1)
		}
		rego += fmt.Sprintf("\ndecline contains %s if input.seller.fire%d == true\n", text, i)
	}

	data := map[string]any{
		"seller":       map[string]any{"name": "Seller", "currency": "USD", "language": pick(random, "en", "de", "fr", "es"), "generic_decline": "Not this time."},
		"confidential": confidential,
	}
	rulebook, err := policies.LoadFS(fstest.MapFS{"rules.rego": {Data: []byte(rego)}, "data.yaml": {Data: []byte(encode(data))}})
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	book.Composer, _ = composer.New(rulebook, composer.Options{})
	return book
}

func (c *careless) leak() string {
	return pick(c.random, "", "We cannot run this. ") + fmt.Sprintf(pick(c.random, "It clashes with %s.", "See %s for why.", "%s"), pick(c.random, c.secrets...))
}

// request returns the task and request of a call, of any shape that can be declined.
func (c *careless) request() string {
	envelope := `"idempotency_key": "key-0000-0000-0001"` + pick(c.random, "", `, "context": {"n": 1}`) +
		pick(c.random, "", "", `, "adcp_version": "3.1"`, `, "adcp_version": "3.2-beta.5"`)
	entry := func(id string) string {
		return `{"proposal_id": "` + id + `", "action": "revise", ` + pick(c.random, `"ask": "More reach."`, `"alternatives": {"count": 2}`,
			`"constraints": {"impressions": {"min": 7}}, "product_changes": {"a": "omit"}`, `"change_kind": "cancellation"`) + "}"
	}
	task := pick(c.random, facts.Tasks...)
	fields := map[string]string{
		facts.GetProducts:      pick(c.random, `"buying_mode": "brief", "brief": "Boots."`, `"buying_mode": "refine", "refine": [{"scope": "request", "ask": "More."}]`),
		facts.RequestProposals: `"brief": "Boots."`,
		facts.RefineProposals: `"refinements": [` + pick(c.random, entry("p1"), entry("p1")+","+entry("p2"),
			`{"proposal_id": "p1", "action": "finalize"}`) + `]`,
		facts.CreateMediaBuy: `"packages": [{"product_id": "a"}]`,
		facts.UpdateMediaBuy: `"media_buy_id": "m", "paused": false`,
		facts.BuyProducts:    `"purchases": [{"product_id": "a"}]`,
		facts.AcceptProposal: `"proposal_id": "p1"`,
	}[task]
	return fmt.Sprintf(`"task": %q, "request": {%s, %s}`, task, envelope, fields)
}

func (c *careless) call(request string, fire ...int) string {
	seller := map[string]any{"explanation": c.leak()}
	for _, i := range fire {
		seller[fmt.Sprint("fire", i)] = true
	}
	return fmt.Sprintf(`{%s, "seller": %s}`, request, encode(seller))
}

func (c *careless) anyCall() string {
	return c.call(c.request(), c.random.Perm(generatedRules)[:1+c.random.IntN(3)]...)
}

func TestNoSecretOfAGeneratedRulebookIsInAnyAnswer(t *testing.T) {
	refusals := 0
	for seed := range uint64(25) {
		book := generateRulebook(t, seed)
		for range 100 {
			call := book.anyCall()
			answer := decide(t, book.Composer, call)
			if answer.Outcome != composer.Proceed && at(answer, "response.adcp_error.retry_after") == "null" {
				refusals++
			}
			answer.DecisionID = ""
			for _, secret := range book.secrets {
				if strings.Contains(strings.ToLower(encode(answer)), strings.ToLower(secret)) {
					t.Fatalf("seed %d: %s is in %s\nfor %s", seed, secret, encode(answer), call)
				}
			}
		}
	}
	if refusals < 2000 {
		t.Errorf("only %d of 2500 calls were refused", refusals)
	}
}

func TestAllDeclinesAtNoneGiveTheSameResponse(t *testing.T) {
	for seed := range uint64(25) {
		book := generateRulebook(t, seed)
		for range 20 {
			request := book.request()
			sent := func(fire ...int) string {
				answer := decide(t, book.Composer, book.call(request, fire...))
				answer.DecisionID = ""
				return encode(answer)
			}
			all := sent(book.hidden...)
			if !strings.Contains(all, "Not this time.") && !strings.Contains(request, "cancellation") {
				t.Fatalf("seed %d: %s got %s", seed, request, all)
			}
			for _, rule := range book.hidden {
				if one := sent(rule); one != all {
					t.Fatalf("seed %d: rule %d stands out:\n%s\n%s", seed, rule, one, all)
				}
			}
		}
	}
}
