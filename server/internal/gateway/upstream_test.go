package gateway_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/demur-go/demur/server/internal/gateway"
)

type misbehaviour = func(w http.ResponseWriter, r *http.Request, id string)

func sends(status int, body string) misbehaviour {
	return func(w http.ResponseWriter, _ *http.Request, id string) {
		w.WriteHeader(status)
		fmt.Fprint(w, strings.ReplaceAll(body, "$ID", `"jsonrpc":"2.0","id":`+id))
	}
}

func TestABrokenUpstreamGivesATransientError(t *testing.T) {
	t.Parallel()
	var stolen atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { stolen.Add(1) }))
	defer elsewhere.Close()

	faults := map[string]misbehaviour{
		"dies": func(http.ResponseWriter, *http.Request, string) { panic(http.ErrAbortHandler) },
		"dies halfway": func(w http.ResponseWriter, _ *http.Request, _ string) {
			w.Header().Set("Content-Length", "1000")
			fmt.Fprint(w, `{"result":"Norvantis`)
		},
		"redirects": func(w http.ResponseWriter, r *http.Request, _ string) {
			http.Redirect(w, r, elsewhere.URL, http.StatusTemporaryRedirect)
		},
		"floods":           sends(200, `{$ID,"result":{"padding":"`+strings.Repeat("x", 17<<20)+`"}}`),
		"sends a page":     sends(500, `<html>Norvantis is down</html>`),
		"sends nothing":    sends(200, ``),
		"sends prose":      sends(200, `Norvantis says no`),
		"sends null":       sends(200, `{$ID,"result":null}`),
		"sends a number":   sends(200, `{$ID,"result":38.5}`),
		"sends no content": sends(200, `{$ID,"result":{}}`),
		"sends a trace":    sends(200, `{$ID,"error":{"code":-32603,"message":"KeyError: channel_rate_floor at /srv/app.py:12","data":{"floor":38.5}}}`),
	}
	for _, dialect := range dialects {
		r := newRig(t, dialect, gateway.Settings{})
		wantTransient := func(name string) {
			t.Helper()
			got := r.call("get_products", brief("Shoes."))
			r.mustBeClean(got.body)
			if !got.failed || got.code() != "SERVICE_UNAVAILABLE" || got.payload.Get("adcp_error", "recovery").Text() != "transient" {
				t.Errorf("%s upstream %s: %.300s", dialect, name, got.body)
			}
		}
		for name, fault := range faults {
			r.seller.misbehave(fault)
			wantTransient(name)
			r.seller.misbehave(nil)
			r.want(r.call("get_products", brief("Shoes.")).payload, "status", `"completed"`)
		}
		for _, nonsense := range []string{`{"floor":38.5}`, `{"products":"none"}`, `{"products":[38.5]}`, `{"status":"rejected"}`, `{"products":[],"products":[]}`} {
			r.seller.answer("get_products", nonsense)
			wantTransient(nonsense)
		}
		r.seller.Close()
		wantTransient("is gone")
		r.want(r.call("get_products", brief("A casino.")).payload, "status", `"rejected"`)
	}
	if stolen.Load() != 0 {
		t.Error("a redirect to another origin was followed")
	}
}

func TestAHungUpstreamIsGivenUp(t *testing.T) {
	for _, dialect := range dialects {
		r := newRig(t, dialect, gateway.Settings{UpstreamTimeout: 400 * time.Millisecond})
		r.seller.misbehave(func(_ http.ResponseWriter, request *http.Request, _ string) { <-request.Context().Done() })
		r.want(r.call("get_products", brief("Shoes.")).payload, "adcp_error code", `"SERVICE_UNAVAILABLE"`)
	}
}

func TestASlowToolListIsWaitedFor(t *testing.T) {
	t.Parallel()
	seller := newSeller(t, overMCP)
	var first sync.Once
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		first.Do(func() { time.Sleep(5100 * time.Millisecond) })
		seller.ServeHTTP(w, r)
	}))
	t.Cleanup(slow.Close)
	r := newRig(t, overMCP, gateway.Settings{Upstream: slow.URL + "/mcp"})
	if _, tools := r.post("/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`); strings.Contains(tools, "sync_accounts") {
		t.Errorf("the buyer was given a guess: %s", tools)
	}
}

func TestRefusalsWithNoAdCPErrorAreScreened(t *testing.T) {
	const leak = `That is too little. The Norvantis floor is $38.50.`
	for _, c := range []struct{ dialect, body, code string }{
		{overMCP, `{$ID,"result":{"isError":true,"content":[{"type":"text","text":"` + leak + `"}]}}`, "SERVICE_UNAVAILABLE"},
		{overMCP, `{$ID,"error":{"code":-32602,"message":"` + leak + `"}}`, "INVALID_REQUEST"},
		{overMCP, `{$ID,"error":{"code":-32029,"message":"x","data":{"adcp_error":{"code":"RATE_LIMITED","message":"` + leak + `"}}}}`, "RATE_LIMITED"},
		{overA2A, `{$ID,"result":{"task":{"id":"t","status":{"state":"TASK_STATE_REJECTED","message":{"parts":[{"text":"` + leak + `"}]}}}}}`, "POLICY_VIOLATION"},
		{overOld, `{$ID,"result":{"kind":"task","id":"t","status":{"state":"failed","message":{"kind":"message","parts":[{"kind":"text","text":"` + leak + `"}]}}}}`, "SERVICE_UNAVAILABLE"},
	} {
		r := newRig(t, c.dialect, gateway.Settings{})
		r.seller.misbehave(sends(200, c.body))
		for _, buyers := range dialects {
			got := r.over(buyers).call("get_products", brief("Shoes."))
			r.mustBeClean(got.body)
			r.want(got.payload, "adcp_error code", `"`+c.code+`"`)
			r.want(got.payload, "adcp_error message", `"That is too little."`)
		}
	}
}

func TestTheBuyersOwnFiguresComeBackButItsGuessesDoNot(t *testing.T) {
	r := newRig(t, overMCP, gateway.Settings{})
	r.seller.answer("get_products", `{"status":"rejected","reason":"A budget of $61,000 is not enough. We sold that to Zephyrine. We need $90,000. Sorry."}`)
	got := r.call("get_products", brief("A budget of $61,000. Is Zephyrine your sponsor?"))
	r.want(got.payload, "reason", `"A budget of $61,000 is not enough. Sorry."`)
}

// The official SDK's server keeps sessions, and answers in server-sent events.
func TestEachPrincipalHasItsOwnSessionWhichOutlivesARestart(t *testing.T) {
	var sessions sync.Map
	var current atomic.Pointer[mcp.StreamableHTTPHandler]
	restart := func() {
		server := mcp.NewServer(&mcp.Implementation{Name: "seller"}, nil)
		server.AddTool(&mcp.Tool{Name: "get_products", InputSchema: map[string]any{"type": "object"}},
			func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				token := request.Extra.Header.Get("Authorization")
				if first, _ := sessions.LoadOrStore(request.Session.ID(), token); first != token {
					t.Errorf("%s used the session of %s", token, first)
				}
				return &mcp.CallToolResult{StructuredContent: map[string]any{"status": "completed", "products": []any{}}}, nil
			})
		current.Store(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	}
	restart()
	routes := http.NewServeMux()
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) { current.Load().ServeHTTP(w, r) })
	upstream := httptest.NewServer(routes)
	t.Cleanup(upstream.Close)
	r := newRig(t, overMCP, gateway.Settings{Upstream: upstream.URL})

	for range 2 {
		var buyers sync.WaitGroup
		for i := range 12 {
			buyers.Go(func() {
				r.want(r.as(fmt.Sprint("token-of-", i%3)).call("get_products", brief("Shoes.")).payload, "status", `"completed"`)
			})
		}
		buyers.Wait()
		restart()
	}
	r.want(r.call("accept_proposal", `{"proposal_id":"p_1"}`).payload, "adcp_error code", `"UNSUPPORTED_FEATURE"`)
}
