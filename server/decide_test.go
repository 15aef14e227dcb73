package server

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryOutcomeIs200AndIsInTheLedgerButNotInTheLog(t *testing.T) {
	var corpus struct {
		Cases []struct {
			Name   string
			Call   map[string]json.RawMessage
			Expect struct{ Outcome string }
		}
	}
	data, err := os.ReadFile("../testdata/calls.json")
	must(t, err)
	must(t, json.Unmarshal(data, &corpus))

	f := start(t, Config{})
	seen := map[string]bool{}
	for i, each := range corpus.Cases {
		each.Call["explain"] = json.RawMessage("true")
		call, _ := json.Marshal(each.Call)
		call = regexp.MustCompile(`"idempotency_key":"key-`).ReplaceAll(call, fmt.Appendf(nil, `"idempotency_key":"key%d-`, i))
		if err := contract().validate("#/components/schemas/Call", call); err != nil {
			t.Errorf("%s: %v", each.Name, err)
		}
		got := f.send(request("POST /v1/decide", "", string(call)))
		if got.Code != 200 || got.at("outcome") != each.Expect.Outcome {
			t.Errorf("%s: got %d %s, want %s", each.Name, got.Code, got.Body, each.Expect.Outcome)
			continue
		}
		seen[each.Expect.Outcome] = true
		if entry := f.expect(200, "GET /v1/decisions/"+got.at("decision_id"), "", ""); entry.at("outcome") != each.Expect.Outcome {
			t.Errorf("%s: the ledger has %s", each.Name, entry.Body)
		}
	}
	if len(seen) != len(outcomes) {
		t.Errorf("only these outcomes were seen: %v", seen)
	}
	for _, secret := range []string{"minimum_order_value", "credit_hold", "Velmora", "Quillfeather", "running shoes", "$8k", "key-0000"} {
		if f.log.has(secret) {
			t.Errorf("the log holds %q", secret)
		}
	}
	if page := f.expect(200, "GET /v1/decisions?limit=1000", "", ""); page.has("running shoes") || page.has("among hikers") {
		t.Error("the ledger holds a buyer's text")
	}
}

func TestTheContextComesBackAsItCame(t *testing.T) {
	const context = `{"n":12345678901234567890,"f":1.10,"s":"<a&b>"}`
	r := request("POST /v1/decide", "", `{"buying_mode": "brief", "brief": "$8k for display.", "context": `+context+`}`)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded") // As curl -d sends it.
	if got := start(t, Config{}).send(r); got.at("outcome") != "declined" || !got.has(context) {
		t.Errorf("got %s", got.Body)
	}
}

func TestABodyIsTakenAsAnEditorSavedIt(t *testing.T) {
	f := start(t, Config{})
	for _, saved := range []encoding.Encoding{
		unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM), charmap.Windows1252,
	} {
		body, err := saved.NewEncoder().String("{\r\n" + `"buying_mode": "brief", "brief": "Display, with a budget of €8,000."}`)
		must(t, err)
		id := f.expect(200, "POST /v1/decide", "", body).at("decision_id")
		if got := f.expect(200, "GET /v1/decisions/"+id, "", "").at("budget"); got != "8800" {
			t.Errorf("%v: the budget is %q", saved, got)
		}
	}
}

func TestAFaultyCallIs400AndNamesItsFault(t *testing.T) {
	f := start(t, Config{})
	for call, want := range map[string]string{
		``:                                 "",
		`{"request": `:                     "",
		`{"request": {}, "task": "dance"}`: "task",
		`{"request": {}, "today": "soon"}`: "today",
		`{"request": {}, "byer": {}}`:      "byer",
		strings.Repeat("[", 50_000):        "",
	} {
		if got := f.expect(400, "POST /v1/decide", "", call); !got.has(want) {
			t.Errorf("%.40s: got %s", call, got.Body)
		}
	}
	f.expect(400, "POST /v1/screen", "", `{"txt": "Hello."}`)
	f.expect(404, "GET /v2/decide", "", "")
	if got := f.expect(405, "GET /v1/decide", "", ""); got.Header().Get("Allow") != "POST" {
		t.Errorf("got %v", got.Header())
	}
}

func keyedCall(budget int) string {
	return fmt.Sprintf(`{"buyer": {"id": "b.example"}, "request": {"idempotency_key": "key-0000-0000-0001", "buying_mode": "brief", "brief": "$%d for display."}}`, budget)
}

func TestARetryIsReplayedUntilItsKeyIsReleased(t *testing.T) {
	f := start(t, Config{})
	first := f.expect(200, "POST /v1/decide", "", keyedCall(8000))
	again := f.expect(200, "POST /v1/decide", "", keyedCall(8000))
	if again.at("response", "replayed") != "true" || again.at("response", "reason") != first.at("response", "reason") {
		t.Errorf("got %s after %s", again.Body, first.Body)
	}
	if got := f.expect(200, "POST /v1/decide", "", keyedCall(90000)); got.at("response", "adcp_error", "code") != "IDEMPOTENCY_CONFLICT" {
		t.Errorf("got %s", got.Body)
	}
	f.expect(200, "POST /v1/decisions/"+first.at("decision_id")+"/release", "", "")
	if got := f.outcome("", keyedCall(90000)); got != "proceed" {
		t.Errorf("got %s after the release", got)
	}
}

func TestAFailingStoreGivesATransientError(t *testing.T) {
	f := start(t, Config{})
	f.expect(200, "GET /readyz", "", "")
	must(t, f.store.Close())
	got := f.expect(200, "POST /v1/decide", "", `{"buying_mode": "brief", "brief": "$90,000 for display."}`)
	if got.at("response", "adcp_error", "recovery") != "transient" {
		t.Errorf("got %s", got.Body)
	}
	f.expect(503, "GET /v1/decisions", "", "")
	f.expect(200, "GET /healthz", "", "")
	eventually(t, "it is not ready", func() bool { return f.send(request("GET /readyz", "", "")).Code == 503 })
	if got := f.expect(200, "GET /metrics", "", ""); !got.has(`demur_decision_errors_total{code="SERVICE_UNAVAILABLE",tenant="default"} 1`) {
		t.Errorf("got %s", got.Body)
	}
}

func TestTheLedgerIsFilteredAndPaged(t *testing.T) {
	f := start(t, Config{})
	older := f.expect(200, "POST /v1/decide", "", smallBrief).at("decision_id")
	newer := f.expect(200, "POST /v1/decide", "", `{"buying_mode": "brief", "brief": "$90,000 for display.", "brand": {"domain": "acme.example"}}`).at("decision_id")
	next := f.expect(200, "GET /v1/decisions?limit=1", "", "").at("next")
	for query, want := range map[string]string{
		"":                                      newer + older,
		"limit=1":                               newer,
		"cursor=" + next:                        older,
		"buyer=pinnacle.example":                older,
		"brand=Acme.example":                    newer,
		"rule=minimum_order_value":              older,
		"outcome=proceed&task=get_products":     newer,
		"since=2001-01-01T00:00:00+02:00":       newer + older,
		"until=2001-01-01":                      "",
		"until=0001-01-01":                      "",
		"buyer=%27%20OR%201%3D1%20--&rule=%25_": "",
	} {
		page := f.expect(200, "GET /v1/decisions?"+query, "", "")
		if got := page.at("decisions", 0, "decision_id") + page.at("decisions", 1, "decision_id"); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
	for _, query := range []string{"byer=x", "limit=0", "limit=1001", "outcome=no", "since=03/04/2027", "cursor=!", "rule=a&rule=b", "a=%zz"} {
		f.expect(400, "GET /v1/decisions?"+query, "", "")
	}
	f.expect(200, "GET /v1/decisions/"+strings.ToUpper(older), "", "")
	f.expect(404, "GET /v1/decisions/nothing", "", "")
}
