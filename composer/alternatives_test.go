package composer_test

import (
	"fmt"
	"testing"
)

const outRules = `
decline contains {"rule": "r_radio", "category": "channel", "disclose": "reason", "only": {"channels": ["radio"]}} if "radio" in input.channels

decline contains {"rule": "r_paused", "category": "capacity", "retry_after": 7200, "only": {"channels": ["podcast"]}} if "podcast" in input.channels

decline contains {
	"rule": "r_gone", "category": "product", "disclose": "reason", "only": {"products": [p]}, "suggestions": [{"action": "change_product"}],
} if {
	some p in input.products
	p in c.sold_out
}
`

func TestABriefsAlternatives(t *testing.T) {
	asking := func(text string, products ...string) string {
		return fmt.Sprintf(`"task": "request_proposals", "request": {"brief": %q, "criteria": {"product_ids": %s}}, "known": {"gone": {"channels": ["ctv"]},
			"rad": {"channels": ["radio"]}, "pod": {"channels": ["podcast"]}, "both": {"channels": ["ctv", "radio"]}}`, text, encode(products))
	}
	const categories = "response.ext.demur.categories"
	later := want{errorCode: `"RATE_LIMITED"`, "response.adcp_error.retry_after": "3600"}
	runScenarios(t, writeRulebook(t, "confidential: {sold_out: [gone, lost]}", outRules), []scenario{
		{"one product is out by id, and one by channel", asking("x", "gone", "rad"), want{outcome: `"declined"`}},
		{"an unknown product is left", asking("x", "other", "rad"), want{outcome: `"proceed"`, "exclude": `{"channels":["radio"]}`}},
		{"a product has a channel left", asking("x", "gone", "both"), want{outcome: `"proceed"`, "exclude": `{"channels":["radio"],"products":["gone"]}`}},
		{"a channel is left beside the products", asking("Display ads.", "gone", "rad"), want{outcome: `"proceed"`}},
		{"a product's own channel is no alternative to it", asking("CTV ads.", "gone"), want{categories: `["product"]`}},
		{"nor is the channel of an unknown product", asking("CTV ads.", "lost"), want{categories: `["product"]`}},
		{"an unknown product runs on the brief's channel", asking("Radio ads.", "other"), want{categories: `["channel"]`}},
		{"a channel is out for a while", brief("Budget $20,000 on podcasts or radio."), later},
		{"a product is out for a while", asking("x", "gone", "pod"), later},
		{"a third channel is left", brief("Podcasts, radio or CTV."), want{outcome: `"proceed"`, "exclude": `{"channels":["podcast","radio"]}`}},
		{"a refinement needs every channel", refine(`"ask": "Run it on podcasts and radio."`), want{outcome: `"declined"`}},
	})
}
