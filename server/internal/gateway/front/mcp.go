package front

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/demur-go/demur/server/internal/gateway/exchange"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// newMCP serves MCP without sessions, so any replica can answer any request.
func newMCP(seller Seller) http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: "demur-gateway", Version: "1"},
		&mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}})
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			visit := visitOf(ctx)
			if call, isCall := request.(*mcp.CallToolRequest); isCall {
				return callTool(ctx, seller, visit, call.Params.Name)
			}
			if refusal := seller.Admit(visit.caller); refusal != nil {
				return nil, visit.rpcError(*refusal)
			}
			if method == "tools/list" {
				return listTools(ctx, seller, visit)
			}
			return next(ctx, method, request)
		}
	})
	sdk := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless:           true,
		JSONResponse:        true,
		MaxRequestBodyBytes: maxBodyBytes,
		// serveRPC does this for both transports, and knows the public host name.
		DisableLocalhostProtection: true,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The answer is always JSON, so a client need not offer to take a stream.
		r.Header.Set("Accept", "application/json, text/event-stream")
		sdk.ServeHTTP(w, r)
	})
}

func callTool(ctx context.Context, seller Seller, visit *visit, name string) (mcp.Result, error) {
	input := visit.body.Get("params", "arguments")
	if !input.Present() {
		input = rawjson.Object()
	}
	reply := exchange.Invalid("arguments", "must be an object")
	if input.IsObject() {
		visit.context = input.Get("context")
		reply = seller.Answer(ctx, exchange.Request{Caller: visit.caller, Tool: name, Input: input})
	}
	if reply.NeedsCredentials() {
		return nil, visit.rpcError(reply)
	}
	payload := visit.screened(reply).Payload.Bytes()
	return &mcp.CallToolResult{
		Content:           []mcp.Content{&mcp.TextContent{Text: string(payload)}},
		StructuredContent: payload,
		IsError:           reply.Failed,
	}, nil
}

func listTools(ctx context.Context, seller Seller, visit *visit) (mcp.Result, error) {
	tools, refusal := seller.Tools(ctx, visit.caller)
	if refusal != nil && !refusal.IsTransient() {
		return nil, visit.rpcError(*refusal)
	}
	list := &mcp.ListToolsResult{Tools: []*mcp.Tool{}, Cacheable: mcp.Cacheable{CacheScope: "private"}}
	for _, tool := range tools {
		described := new(mcp.Tool)
		if json.Unmarshal(tool.Definition, described) == nil {
			// A refusal has none of the keys that the schema of a success requires.
			described.OutputSchema = nil
			list.Tools = append(list.Tools, described)
		}
	}
	return list, nil
}
