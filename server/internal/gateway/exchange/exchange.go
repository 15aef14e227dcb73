// Package exchange holds an AdCP request and its reply in a form that no transport shapes. The
// buyer's side and upstream's side of the gateway meet only in these types.
package exchange

import (
	"cmp"
	"encoding/json"

	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// The tools that the gateway itself looks into, beside those that the rules judge.
const (
	Capabilities    = "get_adcp_capabilities"
	TaskStatus      = "get_task_status"
	Controller      = "comply_test_controller"
	ControlMediaBuy = "control_media_buy"
)

// ProfileURI names AdCP's extension of A2A 1.0.
const ProfileURI = "https://adcontextprotocol.org/extensions/adcp/v3"

// Request is one call of a tool, or skill.
type Request struct {
	Caller Caller
	Tool   string
	// Input is an object.
	Input *rawjson.Value
	// Resume continues a task that an A2A upstream paused.
	Resume Pause
}

// Pause names a paused task of an A2A upstream.
type Pause struct{ TaskID, ContextID string }

// Reply is an AdCP response.
type Reply struct {
	// Payload is an object. If Failed, it holds adcp_error.
	Payload *rawjson.Value
	// Failed makes the reply a transport failure. A declined brief is not one.
	Failed bool
	// Cleared is true if its wording needs no more screening. Any other reply is screened as the
	// gateway's own on its way out.
	Cleared bool
	// Uncoded is true if upstream refused the call with no AdCP error, so that its code is a guess.
	Uncoded bool
	// UnknownTool is true if the request named no tool that the seller has.
	UnknownTool bool
	// Paused is set when an A2A upstream waits for more input.
	Paused Pause
}

// Tool describes one of upstream's tools.
type Tool struct {
	Name, Description string
	// Definition is the whole MCP tool.
	Definition json.RawMessage
}

// NewTool describes a tool of which only the name and purpose are known.
func NewTool(name, description string) Tool {
	description = cmp.Or(description, "The AdCP task "+name+".")
	definition := rawjson.Object("name", name, "description", description, "inputSchema", rawjson.Object("type", "object"))
	return Tool{Name: name, Description: description, Definition: definition.Bytes()}
}
