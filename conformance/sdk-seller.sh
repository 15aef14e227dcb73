#!/usr/bin/env bash
# Puts the SDK's own example seller behind the gateway, and runs the storyboards that it can serve.
source conformance/lib.sh

# The example is TypeScript, and imports the SDK by name.
ln -s "$PWD/examples/seller/node_modules" "$work/node_modules"
cp "$sdk/examples/hello_seller_adapter_proposal_mode.ts" "$work/seller.mts"
(cd "$work" && node_modules/.bin/tsc --noCheck --noResolve --target es2022 --module esnext seller.mts)

on_loopback=(node --require "$PWD/conformance/loopback.cjs")
start adserver env HOME="$work" "${on_loopback[@]}" "$sdk/bin/adcp.js" mock-server sales-guaranteed
adserver=$(address_of adserver)
start seller env NODE_ENV=development UPSTREAM_URL="$adserver" "${on_loopback[@]}" "$work/seller.mjs"
seller=$(address_of seller)
gateway gateway "$seller/mcp" --sandbox --strict
url=$(address_of gateway)

token=sk_harness_do_not_use_in_prod
storyboards \
	"$scenarios/proposal_finalize.yaml" mcp "$url/mcp" $token '8 passed, 0 failed, 1 skipped' \
	"$scenarios/get_products_rejected.yaml" a2a "$url" $token '2 passed, 0 failed, 0 skipped'
