# Shared by the scripts in this folder, which run from the repository's root.
set -euo pipefail

export ADCP_SKIP_VERSION_CHECK=1
demur=${DEMUR:-./demur}
sdk=$PWD/examples/seller/node_modules/@adcp/sdk
scenarios=$sdk/compliance/cache/3.2.0-beta.5/protocols/media-buy/scenarios
work=$(mktemp -d)
servers=()
trap 'kill "${servers[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

# start NAME COMMAND...: runs a server until the script ends.
start() {
	: >"$work/$1.log"
	"${@:2}" >"$work/$1.log" 2>&1 &
	servers+=($!)
	echo $! >"$work/$1.pid"
}

# address_of NAME: waits for a server to say that it listens, and prints its origin.
address_of() {
	for _ in $(seq 1200); do
		if grep -m1 listening "$work/$1.log" | grep -o '127\.0\.0\.1:[0-9]*' | sed 's|^|http://|'; then return; fi
		kill -0 "$(cat "$work/$1.pid")" 2>/dev/null || break
		sleep 0.1
	done
	echo "$1 did not start:" >&2
	cat "$work/$1.log" >&2
	return 1
}

# gateway NAME UPSTREAM [FLAG...]
gateway() {
	start "$1" "$demur" serve --listen 127.0.0.1:0 --store "$work/$1.db" --rulebook examples/seller/rulebook \
		--upstream-timeout 100s --upstream "${@:2}"
}

# storyboards [FILE PROTOCOL URL TOKEN EXPECTED]...: prints a line for each run, and the servers'
# logs if any has other counts than EXPECTED.
storyboards() {
	HOME=$work node conformance/run.cjs "$@" || { tail -n 20 "$work"/*.log >&2; return 1; }
}
