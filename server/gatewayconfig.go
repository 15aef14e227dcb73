package server

import "time"

// GatewayConfig puts the service in front of a seller agent. Only Upstream is required.
type GatewayConfig struct {
	// Upstream is the seller agent's URL. If it is empty, there is no gateway.
	Upstream string
	// UpstreamProtocol is mcp, a2a, or the default, auto.
	UpstreamProtocol string
	// UpstreamTimeout is the longest that a buyer waits. It defaults to 30 s, and may be 100 s at most.
	UpstreamTimeout time.Duration
	// UpstreamLimit is how many requests may wait on upstream at a time. It defaults to 128.
	UpstreamLimit int
	// BuyersFile names the buyers by the hashes of their tokens. Without one, buyers have no id.
	BuyersFile string
	// OnReview is pass or decline: what becomes of a request that a person should approve. A rulebook
	// with review rules needs it.
	OnReview string
	// PublicURL is where buyers reach the gateway, for the agent card. It defaults to each request's host.
	PublicURL string
	// Sandbox offers AdCP's test controller to buyers.
	Sandbox bool
	// Strict refuses upstream's negotiation results if they break the protocol. Otherwise that is only logged.
	Strict bool
}
