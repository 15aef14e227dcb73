package composer_test

import (
	"fmt"
	"testing"
)

func TestRefinements(t *testing.T) {
	const (
		code      = "response.results.0.reason_code"
		keys      = "response.results.0.unsatisfied_constraints"
		products  = "response.results.0.unsatisfied_product_changes"
		onCTV     = `, "known": {"p1": {"channels": ["ctv"]}}`
		cheap     = `"cpm": {"max": 20, "currency": "USD"}`
		small     = `"total_budget": {"max": 500, "currency": "USD"}`
		roomy     = `"total_budget": {"max": 50000, "currency": "USD"}`
		missed    = `"constraint_unsatisfiable"`
		declined  = `"commercially_declined"`
		elsewhere = `"criteria": {"targeting_overlay": {"geo_countries": ["KP"]}}`
	)
	many := map[string]string{"finale_spot": "include"}
	for i := range 400 {
		many[fmt.Sprint("product_", i)] = "include"
	}
	runScenarios(t, doors, []scenario{
		{"one product among hundreds", refine(`"product_changes": ` + encode(many)), want{products: `{"finale_spot":"include"}`}},
		{"two causes", refine(`"constraints": {`+cheap+`,`+small+`}`) + onCTV, want{code: missed, keys: `["total_budget","cpm"]`}},
		{"a flight constraint", refine(`"constraints": {` + roomy + `, "flight": {"start_no_later_than": "2027-01-16T00:00:00Z"}}`), want{keys: `["flight"]`}},
		{"a product change", refine(`"constraints": {` + roomy + `}, "product_changes": {"finale_spot": "include", "other": "include"}`),
			want{code: missed, keys: "null", products: `{"finale_spot":"include"}`}},
		{"a product and a price together", refine(`"constraints": {`+cheap+`}, "product_changes": {"tv": "include"}`) + `, "known": {"tv": {"channels": ["ctv"]}}`,
			want{keys: `["cpm"]`, products: `{"tv":"include"}`}},
		{"omitting a product takes its channel away", refine(`"constraints": {`+cheap+`}, "product_changes": {"tv": "omit"}`) +
			`, "known": {"p1": {"products": ["tv", "web"], "channels": ["ctv", "display"]}, "tv": {"channels": ["ctv"]}}`, want{outcome: `"proceed"`}},
		{"a refinement needs all its channels", refine(`"constraints": {`+cheap+`}`) + `, "known": {"p1": {"channels": ["ctv", "display"]}}`, want{keys: `["cpm"]`}},
		{"an ask moves to another channel", refine(`"ask": "Switch to display at a $6 CPM."`) + onCTV, want{outcome: `"proceed"`}},
		{"a raised minimum replaces the source's budget", refine(`"constraints": {"total_budget": {"min": 20000, "currency": "USD"}}`) +
			`, "known": {"p1": {"budget": 500}}`, want{outcome: `"proceed"`}},
		{"the source itself: every key", refine(`"constraints": {`+cheap+`,`+roomy+`}`) + `, "known": {"p1": {"topics": ["tobacco"]}}`,
			want{keys: `["total_budget","cpm"]`}},
		{"the source itself: an ask", refine(`"ask": "More reach."`) + `, "known": {"p1": {"topics": ["tobacco"]}}`, want{code: declined}},
		{"a hidden rule with no key or ask", refine(`"alternatives": {"count": 2}`) + `, "buyer": {"id": "late-payer.example"}`,
			want{errorCode: `"POLICY_VIOLATION"`, "response.adcp_error.message": generic}},
		{"a hidden rule in the ask hides which key missed", refine(`"constraints": {`+cheap+`,`+roomy+`}, "ask": "It is for a dealership."`) + onCTV,
			want{keys: `["total_budget","cpm"]`, "response.results.0.reason": generic}},
		{"a covered hidden rule gets no key", refine(`"constraints": {"cpm": {"max": 600, "currency": "USD"}}, "ask": "It is for cigarettes."`),
			want{code: declined, keys: "null"}},
		{"criteria has no code", refine(`"ask": "More reach."`, elsewhere+`, "constraints": {`+roomy+`}`), want{errorCode: `"PRODUCT_UNAVAILABLE"`}},
		{"a temporary decline fails the task", refine(`"constraints": {`+small+`}`, `"ask": "More reach."`) + `, "seller": {"busy": true}`,
			want{errorCode: `"RATE_LIMITED"`}},
		{"a review is not lost beside a decline", refine(`"constraints": {`+small+`}`, `"ask": "It is for a prescription drug."`),
			want{outcome: `"review"`, "results.0.reason_code": missed, "results.1": "null"}},
		{"each refinement is explained by itself", refine(`"ask": "More reach."`, `"constraints": {`+roomy+`}`),
			want{"explain.1.facts.request.refinements": `[{"action":"revise","constraints":{"total_budget":{"currency":"USD","max":50000}},"proposal_id":"p2"}]`}},
		{"holds that all pass", refine(`"action": "finalize"`, `"action": "finalize"`), want{outcome: `"proceed"`}},
	})
}

func TestPreflight(t *testing.T) {
	const field = "response.adcp_error.field"
	runScenarios(t, doors, []scenario{
		{"an undeclared dimension", refine(`"constraints": {"impressions": {"min": 5}}`),
			want{errorCode: `"UNSUPPORTED_FEATURE"`, "response.adcp_error.details.unsupported_dimension": `"impressions"`, "explain": "[]"}},
		{"too many alternatives", refine(`"ask": "x"`, `"alternatives": {"count": 4}`),
			want{errorCode: `"VALIDATION_ERROR"`, field: `"refinements[1].alternatives.count"`}},
		{"the call's declaration wins", refine(`"alternatives": {"count": 2}`) + `, "seller": {"proposal_refinement": {"supported_dimensions": []}}`,
			want{errorCode: `"UNSUPPORTED_FEATURE"`, "response.adcp_error.details.supported_dimensions": "[]"}},
		{"min above max", refine(`"constraints": {"total_budget": {"min": 9, "max": 5, "currency": "USD"}}`), want{errorCode: `"VALIDATION_ERROR"`}},
		{"finalize with an ask", refine(`"action": "finalize", "ask": "x"`), want{errorCode: `"INVALID_REQUEST"`, field: `"refinements[0]"`}},
		{"nothing to revise", refine(`"action": "revise"`), want{errorCode: `"INVALID_REQUEST"`}},
		{"an unknown constraint", refine(`"constraints": {"cpc": {"max": 1}}`), want{field: `"refinements[0].constraints"`}},
		{"no refinements", refine(), want{field: `"refinements"`}},
	})
}
