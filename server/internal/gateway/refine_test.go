package gateway_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/demur-go/demur/server/internal/gateway"
)

func ask(proposal, text string) string {
	return fmt.Sprintf(`{"proposal_id":%q,"action":"revise","ask":%q}`, proposal, text)
}

func batch(refinements ...string) string {
	return `{"idempotency_key":"key-of-sixteen-chars","refinements":[` + strings.Join(refinements, ",") + `]}`
}

func unable(proposal string) string {
	return fmt.Sprintf(`{"source_proposal_id":%q,"outcome":"unable","reason_code":"uninterpreted","reason":"We did not follow."}`, proposal)
}

var mixed = batch(ask("a_1", "More reach."), ask("b_1", "Make us the sole sponsor."), ask("c_1", "More reach."))

func wantMerged(r rig, got reply, path string) {
	r.t.Helper()
	r.want(got.payload, path+" results 0", unable("a_1"))
	r.want(got.payload, path+" results 1 reason", `"We cannot offer category exclusivity on this proposal."`)
	r.want(got.payload, path+" results 2", unable("c_1"))
}

func TestAMixedBatchIsMergedInOrder(t *testing.T) {
	r := newRig(t, overMCP, gateway.Settings{Strict: true})
	r.seller.answer("refine_proposals", `{"products":[],"results":[`+unable("a_1")+","+unable("c_1")+`]}`)
	for range 2 {
		wantMerged(r, r.call("refine_proposals", mixed), "")
	}
	for _, call := range r.seller.received("refine_proposals") {
		r.want(call.input, "", batch(ask("a_1", "More reach."), ask("c_1", "More reach.")))
	}

	r.seller.answer("refine_proposals", `!{"adcp_error":{"code":"INVALID_STATE","message":"It is held.","field":"refinements[1].proposal_id"}}`)
	got := r.call("refine_proposals", mixed)
	r.want(got.payload, "adcp_error field", `"refinements[2].proposal_id"`)
	r.want(got.payload, "errors 0 field", `"refinements[2].proposal_id"`)
}

func TestAPolledResultIsFinishedLikeAnyOther(t *testing.T) {
	r := newRig(t, overMCP, gateway.Settings{})
	poll := func(result string) reply {
		r.seller.answer("get_task_status", `{"task_id":"task_1","task_type":"x","status":"completed","result":`+result+`}`)
		return r.call("get_task_status", `{"task_id":"task_1"}`)
	}
	r.seller.answer("refine_proposals", `{"status":"submitted","task_id":"task_1"}`)
	r.want(r.call("refine_proposals", mixed).payload, "status", `"submitted"`)
	wantMerged(r, poll(`{"products":[],"results":[`+unable("a_1")+","+unable("c_1")+`]}`), "result")

	r.seller.answer("get_products", `{"status":"submitted","task_id":"task_1"}`)
	r.call("get_products", brief("CTV or online video at a $20 CPM."))
	r.want(poll(`{"status":"working","products":[{"product_id":"tv_1"}]}`).payload, "result", `{"status":"working"}`)
	r.want(poll(catalogue).payload, "result products 0 product_id", `"web_1"`)
}

func TestABreachIsLoggedAndRefusedWhenStrict(t *testing.T) {
	swapped := `{"products":[],"results":[` + unable("c_1") + "," + unable("a_1") + `]}`
	for strict, code := range map[bool]string{false: "", true: "SERVICE_UNAVAILABLE"} {
		r := newRig(t, overMCP, gateway.Settings{Strict: strict})
		r.seller.answer("refine_proposals", swapped)
		got := r.call("refine_proposals", batch(ask("a_1", "More reach."), ask("c_1", "More reach.")))
		if got.code() != code || !strings.Contains(r.log.String(), `"check":"order"`) {
			t.Errorf("strict %t: %s\n%s", strict, got.body, r.log)
		}
	}

	r := newRig(t, overMCP, gateway.Settings{})
	r.seller.answer("refine_proposals", `{"products":[],"results":[`+unable("a_1")+`]}`)
	r.want(r.call("refine_proposals", mixed).payload, "adcp_error code", `"SERVICE_UNAVAILABLE"`)
}

func TestDimensionsComeFromUpstreamsCapabilities(t *testing.T) {
	r := newRig(t, overA2A, gateway.Settings{})
	r.seller.answer("get_adcp_capabilities", `{"media_buy":{"proposal_refinement":{"supported_dimensions":["total_budget","newfangled"]}}}`)
	got := r.call("refine_proposals", batch(`{"proposal_id":"a_1","action":"revise","constraints":{"cpm":{"max":1,"currency":"USD"}}}`))
	r.want(got.payload, "adcp_error code", `"UNSUPPORTED_FEATURE"`)
	r.want(got.payload, "adcp_error details supported_dimensions", `["total_budget"]`)
}

func TestAProposalKeepsTheTopicsOfItsBrief(t *testing.T) {
	r := newRig(t, overMCP, gateway.Settings{OnReview: "pass"})
	r.seller.answer("get_products", `{"products":[],"proposals":[{"proposal_id":"a_1"}]}`)
	r.call("get_products", brief("Shoes, as the sole sponsor."))
	got := r.call("refine_proposals", batch(`{"proposal_id":"a_1","action":"finalize"}`))
	r.want(got.payload, "results 0 reason_code", `"hold_unavailable"`)
}
