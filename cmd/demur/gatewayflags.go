package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/demur-go/demur/server"
)

func addGatewayFlags(cmd *cobra.Command) *server.GatewayConfig {
	config, flags := new(server.GatewayConfig), cmd.Flags()
	flags.StringVar(&config.Upstream, "upstream", "", "the `URL` of a seller agent to stand in front of; turns the gateway on")
	flags.StringVar(&config.UpstreamProtocol, "upstream-protocol", "auto", "the `protocol` that upstream speaks: mcp, a2a or auto")
	flags.DurationVar(&config.UpstreamTimeout, "upstream-timeout", 30*time.Second, "the longest that a buyer waits for upstream")
	flags.IntVar(&config.UpstreamLimit, "upstream-limit", 128, "how many `requests` may wait on upstream at a time")
	flags.StringVar(&config.BuyersFile, "buyers", "", "a YAML `file` that names the gateway's buyers by their hashed tokens")
	flags.StringVar(&config.OnReview, "on-review", "", "the gateway's `action` on a request that needs a person: pass or decline")
	flags.StringVar(&config.PublicURL, "public-url", "", "the `URL` at which buyers reach the gateway, if behind a proxy")
	flags.BoolVar(&config.Sandbox, "sandbox", false, "offer AdCP's test controller to buyers; never in production")
	flags.BoolVar(&config.Strict, "strict", false, "refuse upstream's negotiation results that break the protocol")
	return config
}
