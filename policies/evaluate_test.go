package policies_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/policies"
)

func TestHarborlightDeclinesInOrderOfPlace(t *testing.T) {
	rulebook, err := policies.Load(harborlight)
	if err != nil {
		t.Fatal(err)
	}
	got := mustEvaluate(t, rulebook, `{"budget": 500, "cpm": 20, "channels": ["ctv"], "topics": ["pharma"], "seller": {"forecasting_up": false}}`)
	at := func(line int) rules.Place { return rules.Place{File: "rules.rego", Line: line} }
	want := rules.Verdict{
		MaxDisclosure: rules.Reason,
		Reviews:       []rules.Review{{Rule: "pharma_sign_off", Place: at(121)}},
		Declines: []rules.Decline{{
			Rule: "minimum_order_value", Category: "budget", Disclose: rules.Figures, Place: at(7),
			Figures:     map[string]float64{"minimum_budget": 25000},
			Suggestions: []rules.Suggestion{{Action: "increase_budget", Try: factsOf(t, `{"seller": {"budget": 25000}}`).Seller}},
		}, {
			Rule: "channel_rate_floor", Category: "price", Disclose: rules.Reason, Place: at(18),
			Note:   "offer of 20 is under the ctv floor of 38.5 set by yield management",
			Reason: rules.Wording{Text: "The CPM offered is below what we can sell this inventory for."},
			Only:   &rules.Only{Channels: []string{"ctv"}},
			Suggestions: []rules.Suggestion{
				{Action: "increase_cpm", Hint: rules.Wording{Text: "Come back with a higher CPM."}, Try: factsOf(t, `{"seller": {"cpm": 38.5}}`).Seller},
				{Action: "change_channel", Hint: rules.Wording{Text: "Consider online video."}, Try: map[string]any{"channels": []any{"olv"}}},
			},
		}, {
			Rule: "forecasting_outage", Category: "dependency_down", RetryAfter: 300, Place: at(112),
			Note: "Norvantis forecasting endpoint is timing out",
		}},
	}
	want.Declines[0].Suggestions[0].Fix.SetNumber("budget", new(25000.0))
	want.Declines[1].Suggestions[0].Fix.SetNumber("cpm", new(38.5))
	want.Declines[1].Suggestions[1].Fix.Add("channels", "olv")
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestSilentFailuresAreErrors(t *testing.T) {
	for name, each := range map[string]struct{ rego, input, want string }{
		"built-in":         {when(`input.budget / input.impressions < 1`), `{"budget": 1, "impressions": 0}`, "divide by zero"},
		"text for number":  {when(`input.seller.avails < 100`), `{"seller": {"avails": "5"}}`, "rules.rego:2"},
		"null for number":  {when(`not low`) + `low if input.seller.avails >= 100`, `{"seller": {"avails": null}}`, "cannot compare nothing with a number"},
		"in comprehension": {when(`count([1 | input.seller.avails > 1]) > 0`), `{"seller": {"avails": true}}`, "cannot compare"},
		"quoted false":     {when(`input.seller.up == false`), `{"seller": {"up": "false"}}`, "input.seller.up is text"},
		"quoted number":    {when(`input.buyer.rank in {1, 2}`), `{"buyer": {"rank": "1"}}`, "input.buyer.rank is text"},
		"undefined head":   {saying(`"figures": {"least": max([p.cpm | some p in input.packages])}`, `true`), `{}`, "a value in its head is undefined"},
		"category":         {`decline contains {"rule": "a_b", "category": c} if c := input.seller.c`, `{"seller": {"c": "cost"}}`, `rules.rego:2: unknown value "cost"`},
		"reason":           {saying(`"reason": object.get(input.seller, "why", "")`, `true`), `{"seller": {"why": 5}}`, "reason must be text"},
		"field":            {`decline contains d if d := input.seller.d`, `{"seller": {"d": {"rule": "a", "shadw": true}}}`, `no field "shadw"`},
		"no id":            {`decline contains d if d := input.seller.d`, `{"seller": {"d": {}}}`, `needs the field "rule"`},
		"retry_after":      {saying(`"retry_after": wait`, `wait := input.seller.wait`), `{"seller": {"wait": -1}}`, "retry_after is -1"},
		"max_disclosure":   {`max_disclosure contains object.get(input.buyer, "level", "none")`, `{"buyer": {"level": "all"}}`, `unknown value "all"`},
		"conflict":         {when(`least > 0`) + "least := 1 if input.cpm\nleast := 2 if input.budget", `{"cpm": 1, "budget": 1}`, "conflict"},
	} {
		t.Run(name, func(t *testing.T) {
			book := rules.Of(mustLoad(t, folder(each.rego, "")))
			for range 2 { // A failure must not be remembered as an empty result.
				if _, err := book.Evaluate(t.Context(), factsOf(t, each.input)); err == nil || !strings.Contains(err.Error(), each.want) {
					t.Errorf("the error is %v, want %q", err, each.want)
				}
			}
		})
	}
}

func TestEvaluationEndsWithItsContext(t *testing.T) {
	book := rules.Of(mustLoad(t, folder(when(`some a in numbers.range(1, 9999); some b in numbers.range(1, 9999); a + b < 0`), "")))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := book.Evaluate(ctx, factsOf(t, `{}`)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the error is %v", err)
	}
	if _, err := book.Evaluate(t.Context(), factsOf(t, `{}`)); err == nil || !strings.Contains(err.Error(), "rules.rego:2: the rules ran for more than 2s") {
		t.Errorf("with no deadline of the caller's, the error is %v", err)
	}
}

func TestWordingIsLiveUnlessTheRulebookAloneMadeIt(t *testing.T) {
	const data = "public: {why: {ctv: Not on TV.}, least: 5}"
	for wording, live := range map[string]bool{
		`"No."`: false,
		`sprintf("At least %v.", [data.public.least])`:        false,
		`$"At least {data.public.least}."`:                    false,
		`object.get(data.public.why, input.channels[0], "")`:  false,
		`object.get(input.seller, "absent", "Not just now.")`: false,
		`by_task`:                                            false,
		`object.get(input.seller, "why", "")`:                true,
		`sprintf("Not %s.", [input.channels[0]])`:            true,
		`$"Not {input.brand}."`:                              true,
		`echo(input.brand)`:                                  true,
		`[k | input.seller[k]][0]`:                           true,
		`concat(" ", [k | some k in {input.brand}])`:         true,
		`object.union({"w": "No."}, input.seller).why`:       true,
		`json.unmarshal(json.marshal(input)).brand`:          true,
		`word(1) with word as input.brand`:                   true,
		`public_why with data.public.why.ctv as input.brand`: true,
	} {
		rego := saying(`"reason": w, "suggestions": [{"action": "contact_sales", "hint": w}]`, "w := "+wording) +
			"echo(x) := x\nword(_) := \"No.\"\npublic_why := data.public.why.ctv\n" + `by_task := "One." if input.task == "get_products" else := "Other."`
		decline := mustEvaluate(t, mustLoad(t, folder(rego, data)), `{"brand": "a.example", "channels": ["ctv"], "seller": {"why": "Mine."}}`).Declines[0]
		if decline.Reason.Live != live || decline.Suggestions[0].Hint.Live != live {
			t.Errorf("%s: got %+v, want live %v", wording, decline.Reason, live)
		}
	}
}

func TestDefaultsFailClosed(t *testing.T) {
	verdict := mustEvaluate(t, mustLoad(t, folder(`decline contains {"rule": "a_b", "only": {"channels": []}, "cite": null, "retry_after": 0.5}`, "")), `{}`)
	want := rules.Decline{Rule: "a_b", Category: "policy", RetryAfter: 1, Place: rules.Place{File: "rules.rego", Line: 2}}
	if !reflect.DeepEqual(verdict.Declines, []rules.Decline{want}) {
		t.Errorf("got %+v", verdict.Declines)
	}
}

func TestARequestIsNotConvertedUnlessRead(t *testing.T) {
	input := factsOf(t, `{"budget": 1}`)
	input.Request = map[string]any{"unconvertible": make(chan int)}
	if _, err := rules.Of(mustLoad(t, folder(anyRule, ""))).Evaluate(t.Context(), input); err != nil {
		t.Error(err)
	}
	if _, err := rules.Of(mustLoad(t, folder(when(`input.request.unconvertible`), ""))).Evaluate(t.Context(), input); err == nil {
		t.Error("a rule that reads it got no error")
	}
}
