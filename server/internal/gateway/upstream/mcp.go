package upstream

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/demur-go/demur/internal/adcp"
	"github.com/demur-go/demur/server/internal/gateway/exchange"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

const (
	maxSessions  = 512
	maxToolPages = 20
	// widelySpoken is offered first: servers older than server/discover answer that in too many ways.
	widelySpoken = "2025-11-25"
)

// mcpClient keeps one session for each principal.
type mcpClient struct {
	line line
	// endpoints are tried in turn.
	endpoints []string
	sessions  *lru.Cache[string, *mcp.ClientSession]
	closing   sync.WaitGroup
}

func newMCPClient(line line) *mcpClient {
	client := &mcpClient{line: line, endpoints: []string{line.base.String()}}
	if strings.Trim(line.base.Path, "/") == "" {
		client.endpoints = []string{line.base.JoinPath("mcp").String(), line.base.String()}
	}
	// The only error is for a size that is not positive.
	client.sessions, _ = lru.NewWithEvict(maxSessions, func(_ string, session *mcp.ClientSession) { client.end(session) })
	return client
}

// end closes a session in the background, since that waits for the calls that still use it.
func (c *mcpClient) end(session *mcp.ClientSession) { c.closing.Go(func() { _ = session.Close() }) }

func (c *mcpClient) close() {
	c.sessions.Purge()
	c.closing.Wait()
}

func (c *mcpClient) connect(ctx context.Context, caller exchange.Caller, endpoint string) (*mcp.ClientSession, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "demur", Version: "1"},
		&mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	transport := &mcp.StreamableClientTransport{
		Endpoint:             endpoint,
		HTTPClient:           c.line.clientFor(caller),
		DisableStandaloneSSE: true,
		MaxRetries:           -1,
		MaxEventSize:         maxAnswerBytes,
	}
	session, err := client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: widelySpoken})
	if refused := new(jsonrpc.Error); errors.As(err, &refused) &&
		(refused.Code == mcp.CodeUnsupportedProtocolVersion || refused.Code == jsonrpc.CodeMethodNotFound) {
		session, err = client.Connect(ctx, transport, nil)
	}
	if err != nil {
		return nil, err
	}
	if earlier, raced, _ := c.sessions.PeekOrAdd(caller.Principal, session); raced {
		c.end(session)
		return earlier, nil
	}
	return session, nil
}

// send runs one request in the caller's session, and returns its result or upstream's refusal. It
// tries again only if a kept session had gone stale, which means that upstream did nothing.
func (c *mcpClient) send(ctx context.Context, caller exchange.Caller, request func(context.Context, *mcp.ClientSession) error) (*rawjson.Value, *exchange.Reply, error) {
	session, kept := c.sessions.Get(caller.Principal)
	for i := 0; session == nil; i++ {
		connecting, tape := withTape(ctx)
		var err error
		session, err = c.connect(connecting, caller, c.endpoints[i])
		if last, _ := tape.play(); err != nil && (last.status != http.StatusNotFound || i == len(c.endpoints)-1) {
			return refused(tape.refusal(ctx, caller))
		}
	}
	calling, tape := withTape(ctx)
	err := request(calling, session)
	last, _ := tape.play()
	message := last.message()
	if result := message.Get("result"); err == nil && result.IsObject() {
		return result, nil, nil
	}
	if last.status != http.StatusOK || message.Get("error") == nil {
		if current, _ := c.sessions.Peek(caller.Principal); current == session {
			c.sessions.Remove(caller.Principal)
		}
		forgotten := session.ID() != "" && (last.status == http.StatusBadRequest || last.status == http.StatusNotFound)
		if kept && ctx.Err() == nil && (forgotten || !tape.wasSent()) {
			return c.send(ctx, caller, request)
		}
	}
	return refused(tape.refusal(ctx, caller))
}

func refused(reply exchange.Reply, err error) (*rawjson.Value, *exchange.Reply, error) {
	if err != nil {
		return nil, nil, err
	}
	return nil, &reply, nil
}

func (c *mcpClient) call(ctx context.Context, request exchange.Request) (exchange.Reply, error) {
	result, refusal, err := c.send(ctx, request.Caller, func(ctx context.Context, session *mcp.ClientSession) error {
		_, err := session.CallTool(ctx, &mcp.CallToolParams{Name: request.Tool, Arguments: request.Input.Bytes()})
		return err
	})
	if err != nil {
		return exchange.Reply{}, err
	}
	if refusal != nil {
		return *refusal, nil
	}
	var texts []string
	for _, content := range result.Get("content").Items() {
		if text := content.Get("text"); text.IsString() {
			texts = append(texts, text.Text())
		}
	}
	failureCode := ""
	if result.Get("isError").IsTrue() {
		failureCode = adcp.ServiceUnavailable
		// The TypeScript SDK reports arguments that break a tool's schema in this form.
		if len(texts) > 0 && strings.HasPrefix(texts[0], "MCP error -32602") {
			failureCode = adcp.InvalidRequest
		}
	}
	return replyOf(result.Get("structuredContent"), texts, failureCode)
}

func (c *mcpClient) tools(ctx context.Context, caller exchange.Caller) ([]exchange.Tool, *exchange.Reply, error) {
	tools, cursor := []exchange.Tool{}, ""
	for range maxToolPages {
		page, refusal, err := c.send(ctx, caller, func(ctx context.Context, session *mcp.ClientSession) error {
			_, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
			return err
		})
		if page == nil {
			return nil, refusal, err
		}
		for _, definition := range page.Get("tools").Items() {
			tools = append(tools, exchange.Tool{
				Name: definition.Get("name").Text(), Description: definition.Get("description").Text(), Definition: definition.Bytes(),
			})
		}
		if cursor = page.Get("nextCursor").Text(); cursor == "" {
			break
		}
	}
	return tools, nil, nil
}
