// Package front serves buyers over MCP and A2A, and hands each of their requests to a Seller.
package front

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/demur-go/demur/composer"
	"github.com/demur-go/demur/internal/rules"
	"github.com/demur-go/demur/server/internal/gateway/exchange"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
	"github.com/demur-go/demur/server/internal/gateway/reasons"
)

const (
	mcpPath = "/mcp"
	a2aPath = "/a2a"

	// maxBodyBytes leaves room for creatives sent inline. What the rules judge has a lower limit.
	maxBodyBytes = 8 * composer.MaxCallBytes
)

// Seller is what buyers talk to.
type Seller interface {
	// Book returns the rulebook in force.
	Book() *rules.Book
	// Admit returns the refusal of a caller who is known not to be let in, or nil.
	Admit(exchange.Caller) *exchange.Reply
	// Tools returns the caller's tools. With a refusal, they are the usual ones of an AdCP seller.
	Tools(context.Context, exchange.Caller) ([]exchange.Tool, *exchange.Reply)
	Answer(context.Context, exchange.Request) exchange.Reply
}

// New returns the buyers' routes. publicURL is where buyers reach them; if it is "", each request's
// own host is taken.
func New(seller Seller, publicURL string) http.Handler {
	site := site(strings.TrimSuffix(publicURL, "/"))
	router := chi.NewRouter()
	for path, handler := range map[string]http.Handler{mcpPath: newMCP(seller), a2aPath: newA2A(seller)} {
		router.Post(path, serveRPC(handler, seller, site))
		router.Post(path+"/", serveRPC(handler, seller, site))
	}
	for _, name := range []string{"agent-card.json", "agent.json"} {
		router.Get("/.well-known/"+name, serveCard(seller, site))
		router.Get(a2aPath+"/.well-known/"+name, serveCard(seller, site))
	}
	router.Get(reasons.Path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "public, max-age=86400")
		writeJSON(w, http.StatusOK, reasons.Vocabulary().Bytes())
	})
	return router
}

// visit is one JSON-RPC request. The SDKs decode numbers and key order away, so the AdCP request
// is taken from here, and it is what upstream is sent: no other reading of the body gets there.
type visit struct {
	voice
	body    *rawjson.Value
	caller  exchange.Caller
	siteURL string
	// context is the request's, and status the HTTP status if that is not the SDK's to choose.
	context *rawjson.Value
	status  int
}

type visitKey struct{}

func visitOf(ctx context.Context) *visit { return ctx.Value(visitKey{}).(*visit) }

func serveRPC(sdk http.Handler, seller Seller, site site) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		say := voice{seller.Book()}
		if site.isRebound(r) {
			say.writeRPCError(w, http.StatusForbidden, nil, -32600, "This host name is not the gateway's. Behind a proxy, set --public-url.")
			return
		}
		if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); !strings.HasSuffix(mediaType, "json") {
			say.writeRPCError(w, http.StatusUnsupportedMediaType, nil, -32600, "Content-Type must be application/json.")
			return
		}
		data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		if errors.As(err, new(*http.MaxBytesError)) {
			say.writeRPCError(w, http.StatusRequestEntityTooLarge, nil, -32600, "The request is larger than 8 MiB.")
			return
		}
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
		body, err := rawjson.Parse(data)
		if err != nil {
			say.writeRPCError(w, http.StatusBadRequest, nil, -32700, "The request cannot be read: "+err.Error()+".")
			return
		}
		if !body.IsObject() {
			say.writeRPCError(w, http.StatusBadRequest, nil, -32600, "Send one JSON-RPC request at a time, not a batch.")
			return
		}

		visit := &visit{voice: say, body: body, caller: exchange.CallerOf(r.Header), siteURL: site.url(r)}
		r = r.Clone(context.WithValue(r.Context(), visitKey{}, visit))
		r.Body = io.NopCloser(bytes.NewReader(data))
		r.Header.Set("Content-Type", "application/json")
		held := &heldResponse{header: w.Header(), status: http.StatusOK}
		sdk.ServeHTTP(held, r)
		if r.Context().Err() != nil {
			return
		}

		if visit.status != 0 {
			held.status = visit.status
		}
		if held.status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Del("Content-Length")
		w.WriteHeader(held.status)
		_, _ = w.Write(restoreContext(held.body.Bytes(), visit.context))
	}
}

// restoreContext undoes what the SDKs' encoders do to the echoed context: they drop its white
// space, and may escape its <, > and &.
func restoreContext(response []byte, context *rawjson.Value) []byte {
	if !context.IsObject() {
		return response
	}
	member := func(value []byte) []byte { return append([]byte(`"context":`), value...) }
	escaped, _ := json.Marshal(context) // What was parsed from JSON can be written again.
	for _, written := range [][]byte{escaped, context.Bytes()} {
		response = bytes.ReplaceAll(response, member(written), member(context.Source()))
	}
	return response
}

// heldResponse keeps an SDK's response until it is complete.
type heldResponse struct {
	header http.Header
	status int
	body   bytes.Buffer
}

func (h *heldResponse) Header() http.Header            { return h.header }
func (h *heldResponse) WriteHeader(status int)         { h.status = status }
func (h *heldResponse) Write(data []byte) (int, error) { return h.body.Write(data) }
func (h *heldResponse) Flush()                         {}

func writeJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body)
}
