package composer_test

import "testing"

func TestPurchases(t *testing.T) {
	const known = `, "known": {"tv": {"channels": ["ctv"]}, "web": {"channels": ["display"]}, "p1": {"channels": ["ctv"], "cpm": 20},
		"mb": {"budget": 30000, "cpm": 45, "brand": "owner.example", "channels": ["ctv", "display"], "flight": {"start": "2027-01-01", "end": "2027-03-01"}},
		"line": {"budget": 25000, "channels": ["ctv"]}, "sign": {"channels": ["dooh"]}, "clicks": {"pricing_model": "cpc"}}`
	create := func(packages string) string {
		return `"task": "create_media_buy", "request": {"start_time": "2027-03-01T00:00:00Z", "end_time": "2027-03-31T23:59:59Z",
			"packages": [` + packages + `]}` + known
	}
	line := func(product, option, budget, bid string) string {
		return `{"product_id": "` + product + `", "pricing_option_id": "` + option + `", "budget": ` + budget + `, "bid_price": ` + bid + `}`
	}
	update := func(fields string) string {
		return `"task": "update_media_buy", "request": {"media_buy_id": "mb", ` + fields + `}` + known
	}
	const held = `, "buyer": {"id": "late-payer.example"}`
	proceeds, tooLow, price := want{outcome: `"proceed"`}, want{errorCode: `"BUDGET_TOO_LOW"`}, want{"response.ext.demur.categories": `["price"]`}

	runScenarios(t, doors, []scenario{
		{"packages add up", create(line("tv", "cpm", "6000", "40") + "," + line("web", "cpm", "6000", "5")),
			want{outcome: `"proceed"`, fact + "budget": "12000", fact + "cpm": "40", fact + "products": `["tv","web"]`, fact + "packages.1.cpm": "5"}},
		{"too small a sum", create(line("web", "cpm", "600", "5")), want{errorCode: `"BUDGET_TOO_LOW"`, "response.errors.0.code": `"BUDGET_TOO_LOW"`}},
		{"too large a sum", create(line("web", "cpm", "6000000", "5")), want{errorCode: `"BUDGET_EXCEEDED"`}},
		{"a dear line does not carry a cheap one", create(line("tv", "cpm", "9000", "20") + "," + line("web", "cpm", "9000", "45")), price},
		{"a bid per click is no CPM", create(line("tv", "cpc_auction", "20000", "1.2")), proceeds},
		{"a known pricing model wins", create(line("tv", "clicks", "20000", "1.2")), proceeds},
		{"a sold-out part stops the whole", create(line("finale_spot", "cpm", "9000", "5") + "," + line("web", "cpm", "9000", "5")),
			want{errorCode: `"PRODUCT_UNAVAILABLE"`}},
		{"asap is today", `"task": "buy_products", "request": {"start_time": "asap", "purchases": [{"product_id": "web"}]}`,
			want{outcome: `"error"`, fact + "flight.lead_days": "0", fact + "budget": "null"}},
		{"lines inherit the bid", `"task": "buy_products", "request": {"bidding": {"max_bid": 20}, "purchases": [{"product_id": "tv"}]}` + known, price},
		{"a fixed price in euros", `"task": "buy_products", "request": {"purchases": [{"product_id": "tv",
			"pricing": {"pricing_model": "cpm", "currency": "EUR", "fixed_price": 35}}]}` + known, want{outcome: `"proceed"`, fact + "cpm": "38.5"}},
		{"a proposal's known terms", `"task": "accept_proposal", "request": {"proposal_id": "p1"}` + known, price},
		{"an update of the total", update(`"total_budget": {"amount": 500, "currency": "USD"}`), want{errorCode: `"BUDGET_TOO_LOW"`, fact + "previous_budget": "30000"}},
		{"an update of a line", update(`"packages": [{"package_id": "line", "budget": 100}]`), want{errorCode: `"BUDGET_TOO_LOW"`, fact + "budget": "5100"}},
		{"an update of a line that is not known", update(`"packages": [{"package_id": "other", "budget": 100}]`), want{outcome: `"proceed"`, fact + "budget": "null"}},
		{"an update of a bid", update(`"packages": [{"package_id": "line", "bid_price": 20}]`), price},
		{"an update of the buy's bid", update(`"bidding": {"max_bid": 1}`), price},
		{"a hidden floor holds for one line of two", create(line("sign", "cpm", "9000", "2") + `, {"product_id": "web", "budget": 9000}`),
			want{"response.adcp_error.message": generic}},
		{"an update keeps the buy's brand", update(`"brand": {"domain": "other.example"}, "paused": false`), want{fact + "brand": `"owner.example"`}},
		{"repeating the start is not moving it", update(`"start_time": "2027-01-01T00:00:00Z"`), proceeds},
		{"a small new line in a large buy", update(`"new_packages": [` + line("web", "cpm", "500", "5") + `]`), want{outcome: `"proceed"`, fact + "budget": "30500"}},
		{"a running buy has no lead time", update(`"end_time": "2027-04-01T00:00:00Z"`), want{outcome: `"proceed"`, fact + "flight.lead_days": "null"}},
		{"a pause", update(`"paused": true`) + held, proceeds},
		{"a line's pause", update(`"packages": [{"package_id": "line", "paused": true}]`) + held, proceeds},
		{"a cancellation", update(`"canceled": true, "cancellation_reason": "Plans changed"`) + held, proceeds},
		{"a pause does not smuggle in a change", update(`"paused": true, "total_budget": {"amount": 500, "currency": "USD"}`), tooLow},
		{"resuming is judged", update(`"paused": false`) + held, want{errorCode: `"POLICY_VIOLATION"`, "response.adcp_error.message": generic, "response.ext": "null"}},
	})
}
