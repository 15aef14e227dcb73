// Package reasons is the vocabulary of six reasons for which a task is refused at intake over A2A.
// A published version never changes: a change is a new version at a new path.
package reasons

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"github.com/demur-go/demur/internal/adcp"
	"github.com/demur-go/demur/server/internal/gateway/exchange"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// Path is where the vocabulary is served.
const Path = "/a2a/decline-reasons/v1"

const (
	version  = "1"
	domain   = "github.com/demur-go/demur"
	typeBase = "type.googleapis.com/google.rpc."
)

// Reason is one word of the vocabulary.
type Reason struct {
	Name     string        `json:"reason"`
	State    a2a.TaskState `json:"state"`
	Code     int           `json:"code"`
	CodeName string        `json:"code_name"`
	// AdCPCodes are the errors that are given this reason.
	AdCPCodes []string `json:"adcp_codes"`
	Move      string   `json:"callers_move"`
}

var (
	unsupportedSkill = Reason{"unsupported-skill", a2a.TaskStateRejected, 12, "UNIMPLEMENTED",
		[]string{adcp.UnsupportedFeature},
		"Use the skill in ErrorInfo.metadata.closest_skill, or go to another agent."}
	unsupportedInput = Reason{"unsupported-input", a2a.TaskStateRejected, 3, "INVALID_ARGUMENT",
		[]string{adcp.InvalidRequest, adcp.ValidationError, adcp.VersionUnsupported, adcp.UnsupportedFeature},
		"Fix the field that BadRequest names, and send a new task."}
	authRequired = Reason{"auth-required", a2a.TaskStateAuthRequired, 16, "UNAUTHENTICATED",
		[]string{exchange.AuthMissing, exchange.AuthInvalid, exchange.AuthRequired},
		"The task is paused. Send the request again with credentials and the same taskId."}
	capacity = Reason{"capacity", a2a.TaskStateRejected, 8, "RESOURCE_EXHAUSTED",
		[]string{adcp.RateLimited},
		"Wait for RetryInfo.retryDelay, and send a new task."}
	policy = Reason{"policy", a2a.TaskStateRejected, 7, "PERMISSION_DENIED",
		[]string{adcp.PolicyViolation, exchange.PermissionDenied},
		"Stop. Help links to the published policy, if there is one."}
	dependencyDown = Reason{"dependency-down", a2a.TaskStateRejected, 14, "UNAVAILABLE",
		[]string{adcp.ServiceUnavailable},
		"Wait for RetryInfo.retryDelay, and send a new task with the same contextId and idempotency_key."}

	all = []*Reason{&unsupportedSkill, &unsupportedInput, &authRequired, &capacity, &policy, &dependencyDown}
)

// Vocabulary returns the document that is served at Path.
func Vocabulary() *rawjson.Value {
	return rawjson.Object(
		"name", "A2A decline reasons",
		"version", version,
		"domain", domain,
		"description", "The status message of a refused task has a data part that is a google.rpc.Status. "+
			"Its ErrorInfo has the reason in metadata.reason, and in upper snake case in reason.",
		"reasons", all,
	)
}

// Of returns the reason for a failed reply, or nil if it is an ordinary failure of the task.
func Of(reply exchange.Reply) *Reason {
	if reply.UnknownTool {
		return &unsupportedSkill
	}
	for _, reason := range all[1:] {
		if slices.Contains(reason.AdCPCodes, reply.Code()) {
			return reason
		}
	}
	return nil
}

// Status words a reply as a google.rpc.Status. It adds nothing that the screened reply does not say.
func (r *Reason) Status(reply exchange.Reply, vocabularyURL string) *rawjson.Value {
	problem := reply.Problem()
	message := problem.Get("message").Text()
	metadata := rawjson.Object("reason", r.Name, "vocabulary", vocabularyURL, "adcp_code", reply.Code())
	details := []*rawjson.Value{detail("ErrorInfo",
		"reason", strings.ToUpper(strings.ReplaceAll(r.Name, "-", "_")), "domain", domain, "metadata", metadata)}

	switch r {
	case &unsupportedSkill:
		if closest := problem.Get("details", "closest_skill"); closest != nil {
			metadata.Set("closest_skill", closest)
		}
	case &unsupportedInput:
		field := problem.Get("field").Text()
		if field == "" {
			field = "input"
		}
		violation := rawjson.Object("field", field, "description", message)
		details = append(details, detail("BadRequest", "fieldViolations", rawjson.Array(violation)))
	case &capacity, &dependencyDown:
		seconds, stated := problem.Get("retry_after").Number()
		if !stated {
			seconds = exchange.DefaultRetryAfter
		}
		details = append(details, detail("RetryInfo", "retryDelay", fmt.Sprintf("%.0fs", seconds)))
	case &policy:
		if links := policyLinks(reply); len(links) > 0 {
			details = append(details, detail("Help", "links", rawjson.Array(links...)))
		}
	}
	return detail("Status", "code", r.Code, "message", message, "details", rawjson.Array(details...))
}

func detail(typeName string, pairs ...any) *rawjson.Value {
	return rawjson.Object(append([]any{"@type", typeBase + typeName}, pairs...)...)
}

func policyLinks(reply exchange.Reply) []*rawjson.Value {
	cite := reply.Payload.Get("ext", "demur", "cite")
	var links []*rawjson.Value
	for _, each := range append([]*rawjson.Value{cite}, cite.Items()...) {
		if each.Get("url").IsString() {
			links = append(links, rawjson.Object("description", each.Get("title").Text(), "url", each.Get("url")))
		}
	}
	if url := reply.Problem().Get("details", "policy_url"); links == nil && url.IsString() {
		links = append(links, rawjson.Object("description", "The seller's published policy", "url", url))
	}
	return links
}
