package upstream

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"github.com/demur-go/demur/server/internal/gateway/exchange"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

var errNoCard = errors.New("upstream has no agent card with a JSON-RPC interface")

type endpoint struct {
	url, tenant string
	// legacy is true for A2A 0.3.
	legacy bool
}

// card fetches upstream's agent card, and notes the endpoint that it names.
func (c *a2aClient) card(ctx context.Context, caller exchange.Caller) (*rawjson.Value, *exchange.Reply, error) {
	for _, address := range cardAddresses(c.line.base) {
		fetching, tape := withTape(ctx)
		request, err := http.NewRequestWithContext(fetching, http.MethodGet, address, nil)
		if err != nil {
			return nil, nil, err
		}
		if response, err := c.line.clientFor(caller).Do(request); err == nil {
			_, _ = io.Copy(io.Discard, response.Body) // The tape keeps the body, and any failure.
			response.Body.Close()
		}
		last, failure := tape.play()
		if failure != nil || last.status == http.StatusUnauthorized || last.status >= 500 {
			return refused(tape.refusal(ctx, caller))
		}
		card := last.message()
		if found := endpointOf(card, c.line.base); found != nil {
			c.endpoint.Store(found)
			return card, nil, nil
		}
	}
	return nil, nil, errNoCard
}

func cardAddresses(base *url.URL) []string {
	if strings.HasSuffix(base.Path, ".json") {
		return []string{base.String()}
	}
	var addresses []string
	for _, name := range []string{"agent-card.json", "agent.json"} {
		addresses = append(addresses,
			base.JoinPath(".well-known", name).String(),
			base.ResolveReference(&url.URL{Path: "/.well-known/" + name}).String())
	}
	return slices.Compact(addresses)
}

// endpointOf prefers 1.0. It takes only the path from the card, whose host is the seller's public
// one: that may well be this gateway by now.
func endpointOf(card *rawjson.Value, base *url.URL) *endpoint {
	var best *endpoint
	consider := func(address, binding, version, tenant string) {
		named, err := url.Parse(address)
		if err != nil || address == "" || binding != "" && !strings.EqualFold(binding, string(a2a.TransportProtocolJSONRPC)) {
			return
		}
		if legacy := !strings.HasPrefix(version, "1"); best == nil || best.legacy && !legacy {
			local := url.URL{Scheme: base.Scheme, Host: base.Host, Path: named.Path, RawQuery: named.RawQuery}
			best = &endpoint{url: local.String(), tenant: tenant, legacy: legacy}
		}
	}
	for _, each := range card.Get("supportedInterfaces").Items() {
		consider(each.Get("url").Text(), each.Get("protocolBinding").Text(), each.Get("protocolVersion").Text(), each.Get("tenant").Text())
	}
	consider(card.Get("url").Text(), card.Get("preferredTransport").Text(), "", "")
	for _, each := range card.Get("additionalInterfaces").Items() {
		consider(each.Get("url").Text(), each.Get("transport").Text(), "", "")
	}
	return best
}
