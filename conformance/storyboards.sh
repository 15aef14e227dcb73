#!/usr/bin/env bash
# Runs the official storyboard runner through the gateway, over MCP and A2A, against the example seller.
source conformance/lib.sh

# As published, one check compares a whole array with a string, which no correct seller can pass.
negotiation=$work/typed_proposal_negotiation.yaml
sed '/check: field_contains/{n;s/unsatisfied_constraints"/unsatisfied_constraints[*]"/}' \
	"$scenarios/typed_proposal_negotiation.yaml" >"$negotiation"

token=demo-token-0123456789
start seller env PORT=0 SELLER_TOKENS=$token node examples/seller/dist/main.js
seller=$(address_of seller)

# Each buyer's protocol is paired with the other one upstream, which puts all four to the test.
gateway for-mcp "$seller/a2a" --sandbox --strict
gateway for-a2a "$seller/mcp" --sandbox --strict
mcp=$(address_of for-mcp)/mcp
a2a=$(address_of for-a2a)

storyboards \
	"$scenarios/get_products_rejected.yaml" mcp "$mcp" $token '2 passed, 0 failed, 0 skipped' \
	"$scenarios/get_products_rejected.yaml" a2a "$a2a" $token '2 passed, 0 failed, 0 skipped' \
	"$negotiation" mcp "$mcp" $token '15 passed, 0 failed, 0 skipped' \
	"$negotiation" a2a "$a2a" $token '15 passed, 0 failed, 0 skipped'
