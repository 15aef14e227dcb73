package upstream

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/demur-go/demur/internal/adcp"
	"github.com/demur-go/demur/server/internal/gateway/exchange"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// rpcCodes maps the JSON-RPC errors of MCP, A2A and AdCP to AdCP's codes. Others are outages.
var rpcCodes = map[float64]string{
	-32601: adcp.UnsupportedFeature,
	-32602: adcp.InvalidRequest,
	-32028: exchange.AuthMissing,
	-32029: adcp.RateLimited,
	-31401: exchange.AuthMissing,
	-31403: exchange.PermissionDenied,
}

// refusal reads an operation that the SDK gave up on: either upstream refused it, or it is an error.
func (t *tape) refusal(ctx context.Context, caller exchange.Caller) (exchange.Reply, error) {
	last, failure := t.play()
	switch {
	case ctx.Err() != nil:
		return exchange.Reply{}, fmt.Errorf("waiting for upstream: %w", ctx.Err())
	case failure != nil:
		return exchange.Reply{}, failure
	case last.status == http.StatusUnauthorized:
		return exchange.Unauthenticated(caller), nil
	}
	body := last.message()
	problem := body.Get("error")
	for _, holder := range []*rawjson.Value{body, problem.Get("data"), first(problem.Get("data").Items())} {
		if own := holder.Get("adcp_error"); own.Get("code").IsString() {
			return exchange.Reply{Failed: true, Payload: rawjson.Object("status", "failed", "adcp_error", own)}, nil
		}
	}
	message := problem.Get("message").Text()
	number, isRPC := problem.Get("code").Number()
	switch code, isKnown := rpcCodes[number]; {
	case last.status == http.StatusTooManyRequests:
		return exchange.Failure(adcp.RateLimited, message, "retry_after", retryAfter(last.header)), nil
	case last.status == http.StatusForbidden:
		return exchange.Failure(exchange.PermissionDenied, message), nil
	case isKnown:
		return uncoded(code, message), nil
	case isRPC, last.status == http.StatusServiceUnavailable:
		return exchange.Failure(adcp.ServiceUnavailable, message, "retry_after", retryAfter(last.header)), nil
	case last.status >= 300:
		return exchange.Reply{}, fmt.Errorf("upstream answered HTTP %d", last.status)
	case last.status == 0:
		return exchange.Reply{}, errors.New("upstream did not answer")
	}
	return exchange.Reply{}, ErrNonsense
}

func retryAfter(header http.Header) int {
	seconds, err := strconv.Atoi(header.Get("Retry-After"))
	if err != nil {
		return exchange.DefaultRetryAfter
	}
	return min(max(seconds, 1), 3600)
}

// replyOf builds a reply from the data and the prose of a result. Prose beside data is left
// behind: it restates the data, and would restate what is later screened or excluded. A failure
// that has no AdCP error gets failureCode; a success has "" there.
func replyOf(data *rawjson.Value, texts []string, failureCode string) (exchange.Reply, error) {
	prose := strings.Join(texts, "\n")
	if !data.IsObject() {
		data = firstObjectIn(texts)
		if data != nil {
			prose = ""
		}
	}
	// A polled task that failed is the successful answer to the poll.
	own, isPolled := data.Get("adcp_error"), data.Get("task_type").Present()
	switch {
	case failureCode == "" && data == nil && strings.TrimSpace(prose) == "":
		return exchange.Reply{}, ErrNonsense
	case failureCode == "" && data == nil:
		return exchange.Reply{Payload: rawjson.Object("message", prose)}, nil
	case failureCode == "" && (!own.Present() || isPolled):
		return exchange.Reply{Payload: data}, nil
	case own.Get("code").IsString():
		return exchange.Reply{Payload: data, Failed: true}, nil
	}
	if listed := first(data.Get("errors").Items()); listed.Get("code").IsString() {
		data.Set("adcp_error", rawjson.From(listed.Bytes()))
		return exchange.Reply{Payload: data, Failed: true}, nil
	}
	if failureCode == "" {
		return exchange.Reply{}, ErrNonsense
	}
	if message := data.Get("message").Text(); message != "" {
		prose = message
	}
	return uncoded(failureCode, prose), nil
}

func uncoded(code, message string) exchange.Reply {
	reply := exchange.Failure(code, message)
	reply.Uncoded = true
	return reply
}

func firstObjectIn(texts []string) *rawjson.Value {
	for _, text := range texts {
		if parsed, _ := rawjson.Parse([]byte(text)); parsed.IsObject() {
			return parsed
		}
	}
	return nil
}

func first(items []*rawjson.Value) *rawjson.Value {
	if len(items) == 0 {
		return nil
	}
	return items[0]
}
