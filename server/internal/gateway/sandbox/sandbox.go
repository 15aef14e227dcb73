// Package sandbox answers AdCP's comply_test_controller, with which a conformance runner makes the
// next brief come back rejected.
package sandbox

import (
	"slices"
	"sync"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/demur-go/demur/internal/facts"
	"github.com/demur-go/demur/server/internal/gateway/exchange"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

const (
	forceArm      = "force_get_products_arm"
	listScenarios = "list_scenarios"
	maxDirectives = 1024
)

// Tool describes the controller.
var Tool = exchange.NewTool(exchange.Controller, "Forces outcomes for conformance tests. Sandbox only.")

// Controller holds one directive for each principal. It cannot go by account, since the official
// runner names one account to the controller and another in the brief.
type Controller struct {
	mutex      sync.Mutex
	directives *lru.Cache[string, directive]
}

// directive is the caller's own wording, which goes back unscreened: screening it would let the
// caller test guesses against the secrets.
type directive struct {
	reason      string
	suggestions []string
}

// New returns a controller with no directives.
func New() *Controller {
	directives, _ := lru.New[string, directive](maxDirectives) // The only error is for a size that is not positive.
	return &Controller{directives: directives}
}

// Handles reports whether a call of the controller is the gateway's to answer, even when upstream
// has a controller of its own.
func Handles(input *rawjson.Value) bool {
	return input.Get("scenario").Text() == forceArm && input.Get("params", "arm").Text() == "rejected"
}

// Answer runs a scenario.
func (c *Controller) Answer(request exchange.Request) exchange.Reply {
	params := request.Input.Get("params")
	reason, suggestions := params.Get("reason"), params.Get("suggestions")
	switch scenario := request.Input.Get("scenario").Text(); {
	case scenario == listScenarios:
		return completed("success", true, "scenarios", []string{forceArm})
	case scenario != forceArm:
		return refusal("UNKNOWN_SCENARIO", "The only scenario is "+forceArm+".")
	case !Handles(request.Input):
		return refusal("INVALID_PARAMS", "params.arm must be rejected.")
	case !fits(reason, 2000):
		return refusal("INVALID_PARAMS", "params.reason must have 1 to 2000 characters.")
	case suggestions != nil && (len(suggestions.Items()) == 0 || suggestions.Len() > 20 ||
		slices.ContainsFunc(suggestions.Items(), func(each *rawjson.Value) bool { return !fits(each, 1000) })):
		return refusal("INVALID_PARAMS", "params.suggestions must be 1 to 20 strings of 1 to 1000 characters.")
	}
	forced := directive{reason.Text(), suggestions.Texts()}
	c.directives.Add(request.Caller.Principal, forced)
	reply := completed("success", true, "forced", forced.object("arm"))
	reply.Cleared = true
	return reply
}

// Take returns the forced answer to a brief or a refinement of one, once.
func (c *Controller) Take(request exchange.Request) (exchange.Reply, bool) {
	if request.Tool != facts.GetProducts || request.Input.Get("buying_mode").Text() == "wholesale" {
		return exchange.Reply{}, false
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	forced, pending := c.directives.Peek(request.Caller.Principal)
	if !pending {
		return exchange.Reply{}, false
	}
	c.directives.Remove(request.Caller.Principal)
	return exchange.Reply{Payload: forced.object("status"), Cleared: true}, true
}

// Advertise adds the controller's scenario to the list that an object has under "scenarios".
func Advertise(holder *rawjson.Value) {
	if listed := holder.Get("scenarios").Texts(); !slices.Contains(listed, forceArm) {
		holder.Set("scenarios", append(listed, forceArm))
	}
}

func (d directive) object(armKey string) *rawjson.Value {
	object := rawjson.Object(armKey, "rejected", "reason", d.reason)
	if d.suggestions != nil {
		object.Set("suggestions", d.suggestions)
	}
	return object
}

func fits(text *rawjson.Value, limit int) bool {
	return text.Text() != "" && utf8.RuneCountInString(text.Text()) <= limit
}

func completed(pairs ...any) exchange.Reply {
	return exchange.Reply{Payload: rawjson.Object(append([]any{"status", "completed"}, pairs...)...)}
}

func refusal(code, detail string) exchange.Reply {
	return completed("success", false, "error", code, "error_detail", detail)
}
