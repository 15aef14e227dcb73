package gateway_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/demur-go/demur/policies"
	"github.com/demur-go/demur/server/internal/gateway"
)

// harborlightWith appends to Harborlight's data, whose last key is confidential.
func harborlightWith(t *testing.T, more string) *policies.Rulebook {
	t.Helper()
	files := fstest.MapFS{}
	for name, added := range map[string]string{"data.yaml": more, "rules.rego": ""} {
		content, err := os.ReadFile("../../../testdata/harborlight/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: append(content, added...)}
	}
	rulebook, err := policies.LoadFS(files)
	if err != nil {
		t.Fatal(err)
	}
	return rulebook
}

func TestTheGatewaysOwnMessagesAreScreened(t *testing.T) {
	settings := gateway.Settings{Sandbox: true, BuyersFile: writeFile(t, fmt.Sprintf("buyers:\n- {id: acme.example, tokens: [%q]}\n", hashed("token-of-acme")))}
	plain := newRig(t, overMCP, settings)
	guarded := newRigWith(t, harborlightWith(t, `  products: [Push Notifications]
screen:
  - name: jargon
    drop_if: sentence matches "(?i)must|task|batch|JSON|credentials|streams|card|needed"
`), nil, overMCP, settings)

	const invalid, unsupported, unauthenticated = "The request is not valid.", "We do not support that.", "Please authenticate, and send the request again."
	check := func(send func(rig) string, message, fallback string) {
		t.Helper()
		if got := send(plain); !strings.Contains(got, message) {
			t.Errorf("an ordinary rulebook lost %q: %s", message, got)
		}
		if got := send(guarded); strings.Contains(got, message) || !strings.Contains(got, fallback) {
			t.Errorf("want %q in place of %q: %s", fallback, message, got)
		}
	}
	for _, c := range []struct{ token, tool, input, message, fallback string }{
		{"", "get_products", `{}`, "The request has no credentials.", unauthenticated},
		{"token-of-nobody", "get_products", `{}`, "The credentials were not accepted.", unauthenticated},
		{plain.token, "get_prodcts", `{}`, "This seller has no task of that name.", unsupported},
		{plain.token, "get_products", `{"totalBudget":1}`, "total_budget must be spelled exactly so.", invalid},
		{plain.token, "get_products", brief(strings.Repeat("x", 1<<20)), "input must be at most 1 MiB, and nested at most 64 levels deep.", invalid},
		{plain.token, "get_products", `[]`, "must be an object.", invalid},
	} {
		for _, dialect := range dialects {
			check(func(r rig) string { return r.over(dialect).as(c.token).call(c.tool, c.input).body }, c.message, c.fallback)
		}
	}
	check(func(r rig) string {
		return r.call("comply_test_controller", `{"scenario":"force_get_products_arm","params":{"arm":"rejected"}}`).body
	}, "params.reason must have 1 to 2000 characters.", `"error_detail":"We are not able to take this one on."`)

	rpc := func(method, params string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
	}
	for _, c := range []struct{ token, path, body, message, fallback string }{
		{"", "/mcp", rpc("tools/list", `{}`), "The request has no credentials.", unauthenticated},
		{"", "/a2a", rpc("GetTask", `{"id":"t"}`), "The request has no credentials.", unauthenticated},
		{plain.token, "/mcp", `[]`, "Send one JSON-RPC request at a time, not a batch.", invalid},
		{plain.token, "/a2a", `{`, "it is not valid JSON in UTF-8.", invalid},
		{plain.token, "/a2a", `{"a":1,"a":2}`, "it repeats a JSON key.", invalid},
		{plain.token, "/a2a", rpc("GetTask", `{"id":"t"}`), "There is no such task.", invalid},
		{plain.token, "/a2a", rpc("tasks/cancel", `{"id":"t"}`), "There is no such task.", invalid},
		{plain.token, "/a2a", rpc("SendMessage", `{}`), "A message is needed, with ids of at most 256 bytes.", invalid},
		{plain.token, "/a2a", rpc("SendMessage", `{"message":{"parts":[]}}`), "message.parts must hold exactly one data part, with skill and input.", invalid},
		{plain.token, "/a2a", rpc("ListTasks", `{}`), "Tasks are not listed here.", unsupported},
		{plain.token, "/a2a", rpc("SubscribeToTask", `{"id":"t"}`), "Streams are not offered.", unsupported},
		{plain.token, "/a2a", rpc("GetTaskPushNotificationConfig", `{"id":"t"}`), "Push notifications are not offered.", unsupported},
		{plain.token, "/a2a", rpc("GetExtendedAgentCard", `{}`), "There is no extended card.", unsupported},
	} {
		check(func(r rig) string {
			_, body := r.as(c.token).post(c.path, c.body)
			return body
		}, c.message, c.fallback)
	}
	guarded.want(guarded.call("nothing", `{"context":{"message":"A task."}}`).payload, "context message", `"A task."`)
}
