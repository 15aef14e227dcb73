package upstream

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"

	"github.com/demur-go/demur/internal/adcp"
	"github.com/demur-go/demur/server/internal/gateway/exchange"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

const (
	firstPoll   = 50 * time.Millisecond
	longestPoll = 2 * time.Second
)

type a2aClient struct {
	line line
	// endpoint is where the last card said to call. Skills are not kept: they may differ by caller.
	endpoint atomic.Pointer[endpoint]
}

func (c *a2aClient) tools(ctx context.Context, caller exchange.Caller) ([]exchange.Tool, *exchange.Reply, error) {
	card, refusal, err := c.card(ctx, caller)
	if card == nil {
		return nil, refusal, err
	}
	// A card is public, so only a call shows whether upstream accepts this caller.
	probe, err := c.call(ctx, exchange.Request{Caller: caller, Tool: exchange.Capabilities, Input: rawjson.Object()})
	if err == nil && (probe.NeedsCredentials() || probe.Code() == exchange.PermissionDenied) {
		return nil, &probe, nil
	}
	tools := []exchange.Tool{}
	for _, skill := range card.Get("skills").Items() {
		tools = append(tools, exchange.NewTool(skill.Get("id").Text(), skill.Get("description").Text()))
	}
	return tools, nil, nil
}

func (c *a2aClient) call(ctx context.Context, request exchange.Request) (exchange.Reply, error) {
	if c.endpoint.Load() == nil {
		if _, refusal, err := c.card(ctx, request.Caller); err != nil {
			return exchange.Reply{}, err
		} else if refusal != nil {
			return *refusal, nil
		}
	}
	endpoint, client := c.endpoint.Load(), c.line.clientFor(request.Caller)
	transport, inputKey := a2aclient.NewJSONRPCTransport(endpoint.url, client), "input"
	params := a2aclient.ServiceParams{a2a.SvcParamVersion: {string(a2a.Version)}, a2a.SvcParamExtensions: {exchange.ProfileURI}}
	if endpoint.legacy {
		transport = a2av0.NewJSONRPCTransport(a2av0.JSONRPCTransportConfig{URL: endpoint.url, Client: client})
		inputKey, params = "parameters", a2aclient.ServiceParams{}
	}
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewDataPart(map[string]any{"skill": request.Tool, inputKey: request.Input}))
	message.TaskID, message.ContextID = a2a.TaskID(request.Resume.TaskID), request.Resume.ContextID

	sending, tape := withTape(ctx)
	_, err := transport.SendMessage(sending, params, &a2a.SendMessageRequest{Tenant: endpoint.tenant, Message: message})
	for wait := firstPoll; err == nil; wait = min(2*wait, longestPoll) {
		last, _ := tape.play()
		task := unwrap(last.message().Get("result"))
		if state := stateOf(task); state != "submitted" && state != "working" || isAdCPSubmitted(task) {
			return replyOfTask(task, request.Caller)
		}
		select {
		case <-ctx.Done():
			return exchange.Reply{}, fmt.Errorf("waiting for upstream's task: %w", ctx.Err())
		case <-time.After(wait):
		}
		_, err = transport.GetTask(sending, params, &a2a.GetTaskRequest{Tenant: endpoint.tenant, ID: a2a.TaskID(task.Get("id").Text())})
	}
	return tape.refusal(ctx, request.Caller)
}

// unwrap takes a task or a message out of the envelope that 1.0 puts round it.
func unwrap(result *rawjson.Value) *rawjson.Value {
	for _, key := range []string{"task", "message"} {
		if inner := result.Get(key); inner.IsObject() {
			return inner
		}
	}
	return result
}

// stateOf spells a task's state as 0.3 does.
func stateOf(task *rawjson.Value) string {
	state := strings.TrimPrefix(task.Get("status", "state").Text(), "TASK_STATE_")
	return strings.ReplaceAll(strings.ToLower(state), "_", "-")
}

// isAdCPSubmitted reports whether an unfinished task already has the id that the buyer will poll.
func isAdCPSubmitted(task *rawjson.Value) bool {
	data, _ := contentOf(task)
	return data.Get("status").Text() == "submitted" && data.Get("task_id").IsString()
}

// contentOf returns the last data part of the first artifact or else the status message's first,
// and the prose of both.
func contentOf(task *rawjson.Value) (data *rawjson.Value, texts []string) {
	artifact := first(task.Get("artifacts").Items())
	for _, holder := range []*rawjson.Value{artifact, task.Get("status", "message"), task} {
		for _, part := range holder.Get("parts").Items() {
			if text := part.Get("text"); text.IsString() {
				texts = append(texts, text.Text())
			}
			if own := part.Get("data"); own.IsObject() && own.Get("@type") == nil && (data == nil || holder == artifact) {
				data = own
			}
		}
	}
	return data, texts
}

func replyOfTask(task *rawjson.Value, caller exchange.Caller) (exchange.Reply, error) {
	data, texts := contentOf(task)
	switch state := stateOf(task); {
	case state == "auth-required":
		return exchange.Unauthenticated(caller), nil
	case state == "rejected" && data.Get("status").Text() != "rejected":
		return replyOf(data, texts, adcp.PolicyViolation)
	case state == "failed", state == "canceled":
		return replyOf(data, texts, adcp.ServiceUnavailable)
	case state == "input-required":
		reply, err := replyOf(data, texts, "")
		if err == nil && !reply.Failed {
			reply.Payload.Set("status", state)
			reply.Paused = exchange.Pause{TaskID: task.Get("id").Text(), ContextID: task.Get("contextId").Text()}
		}
		return reply, err
	}
	return replyOf(data, texts, "")
}
