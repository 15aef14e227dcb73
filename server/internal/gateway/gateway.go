// Package gateway stands in front of an AdCP seller agent, over MCP and A2A. It answers declines
// itself, passes the rest on, and screens what comes back.
//
// Buyers come in through front, relay decides what happens to each request, and upstream calls the
// seller. The other packages each do one of relay's steps.
package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/demur-go/demur/composer"
	"github.com/demur-go/demur/internal/adcp"
	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/internal/store"
	"github.com/demur-go/demur/policies"
	"github.com/demur-go/demur/screen"
	"github.com/demur-go/demur/server/internal/gateway/buyers"
	"github.com/demur-go/demur/server/internal/gateway/front"
	"github.com/demur-go/demur/server/internal/gateway/outbound"
	"github.com/demur-go/demur/server/internal/gateway/relay"
	"github.com/demur-go/demur/server/internal/gateway/sandbox"
	"github.com/demur-go/demur/server/internal/gateway/upstream"
)

const (
	defaultTimeout = 30 * time.Second
	// maxTimeout ends before the server's own limit on writing a response.
	maxTimeout   = 100 * time.Second
	defaultLimit = 128
)

// Settings mirrors server.GatewayConfig, which says what each field means.
type Settings struct {
	Upstream         string
	UpstreamProtocol string
	UpstreamTimeout  time.Duration
	UpstreamLimit    int
	BuyersFile       string
	OnReview         string
	PublicURL        string
	Sandbox          bool
	Strict           bool
}

// Config is what a Gateway needs.
type Config struct {
	Settings
	// Current returns the rulebook in force, and its composer.
	Current func() (*composer.Composer, *policies.Rulebook)
	// Store and Tenant are the composer's.
	Store  *store.Store
	Tenant string
	Logger zerolog.Logger
}

// Gateway serves buyers.
type Gateway struct {
	http.Handler
	onReview string
	relay    *relay.Relay
	upstream *upstream.Client
}

// New checks the settings and reads the buyers file. It does not need upstream to be running.
func New(_ context.Context, config Config) (*Gateway, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	g := &Gateway{onReview: config.OnReview}
	_, rulebook := config.Current()
	if err := g.Accepts(rulebook); err != nil {
		return nil, err
	}
	parts := relay.Config{
		Current:     config.Current,
		Store:       config.Store,
		Tenant:      cmp.Or(config.Tenant, "default"),
		Logger:      config.Logger,
		PassReviews: config.OnReview == "pass",
		Strict:      config.Strict,
		Timeout:     cmp.Or(config.UpstreamTimeout, defaultTimeout),
		Limit:       cmp.Or(config.UpstreamLimit, defaultLimit),
	}
	var err error
	if config.BuyersFile != "" {
		if parts.Buyers, err = buyers.Open(config.BuyersFile, config.Logger); err != nil {
			return nil, err
		}
	}
	if g.upstream, err = upstream.New(config.Upstream, cmp.Or(config.UpstreamProtocol, upstream.Auto)); err != nil {
		return nil, err
	}
	parts.Upstream = g.upstream
	if config.Sandbox {
		parts.Sandbox = sandbox.New()
		config.Logger.Warn().Msg("the test controller is open to buyers: do not use --sandbox in production")
	}
	g.relay = relay.New(parts)
	g.Handler = front.New(g.relay, config.PublicURL)
	return g, nil
}

func (s Settings) validate() error {
	public, err := url.Parse(s.PublicURL)
	switch {
	case s.OnReview != "" && s.OnReview != "pass" && s.OnReview != "decline":
		return fmt.Errorf("--on-review is pass or decline, not %q", s.OnReview)
	case s.UpstreamTimeout < 0 || s.UpstreamTimeout > maxTimeout:
		return fmt.Errorf("--upstream-timeout must be from 0 to %.0fs", maxTimeout.Seconds())
	case s.UpstreamLimit < 0:
		return errors.New("--upstream-limit cannot be negative")
	case s.PublicURL == "":
		return nil
	case err != nil, public.Scheme != "http" && public.Scheme != "https", public.Host == "", public.User != nil,
		strings.ContainsAny(s.PublicURL, "?#"):
		return errors.New("--public-url must be a plain http or https URL, such as https://sales.example.com")
	}
	return nil
}

// Accepts refuses a rulebook that asks for a person, unless the settings say what to do instead.
func (g *Gateway) Accepts(rulebook *policies.Rulebook) error {
	all := rules.Of(rulebook).Rules
	if index := slices.IndexFunc(all, func(rule rules.Rule) bool { return rule.Review && !rule.Head.Shadow }); index >= 0 && g.onReview == "" {
		return fmt.Errorf("the rulebook has a review rule (%s:%d), and the gateway has no person to ask: "+
			"give --on-review pass to send such requests upstream, or --on-review decline", all[index].Head.Place.File, all[index].Head.Place.Line)
	}
	return nil
}

// Say screens the message of an HTTP refusal that the server gives a buyer on the gateway's behalf.
func (g *Gateway) Say(status int, message string) screen.Text {
	code := adcp.InvalidRequest
	if status >= http.StatusInternalServerError {
		code = adcp.ServiceUnavailable
	}
	return outbound.Say(g.relay.Book(), code, message)
}

// Close ends the sessions with upstream. Call it once requests have ended.
func (g *Gateway) Close() error {
	g.upstream.Close()
	return nil
}
