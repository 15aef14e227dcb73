// Package outbound passes what upstream says about a refusal or an error through the screen.
// Commercial terms and product data are left as they are.
package outbound

import (
	"regexp"
	"slices"
	"strings"

	"github.com/demur-go/demur/internal/phrasebook"
	"github.com/demur-go/demur/server/internal/gateway/negotiation"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// untouched holds the keys of commercial terms, product data, creative content and the buyer's own data.
var untouched = []string{
	"products", "proposals", "proposal", "accepted_proposal", "commercial_terms", "formats", "signals",
	"assets", "creative_manifest", "creative_manifests", "key_messages", "context",
}

// envelope holds the keys that say what a response is, and nothing about why.
var envelope = []string{
	"status", "outcome", "success", "replayed", "sandbox", "timestamp", "adcp_version", "adcp_major_version", "context_id",
	"governance_context", "task_id", "task_type", "protocol", "created_at", "updated_at", "completed_at", "has_webhook",
}

// remark matches the keys under which a seller explains itself, in any response and at any depth.
var remark = regexp.MustCompile(`(?i)(reasons?|notes?|messages?|suggestions?|explanation|remediation|hints?|comments?|warnings?|_detail|current_step|debug|trace)$`)

// problemKey matches the keys that hold errors.
var problemKey = regexp.MustCompile(`(?i)(^|_)errors?$`)

var enumValue = regexp.MustCompile(`^[a-z]+(_[a-z]+){0,4}$`)

// Response screens a whole response in place. failed is true for a transport failure.
func (f *Filter) Response(payload *rawjson.Value, failed bool) {
	status := payload.Get("status").Text()
	// A media buy has statuses of its own with the same names.
	rejected := (status == "rejected" || payload.Get("outcome").Text() == "rejected") && payload.Get("media_buy_id") == nil
	refusal := failed || rejected || status == "failed"
	apologises := refusal || payload.Get("errors").Len() > 0 ||
		slices.ContainsFunc(payload.Get("results").Items(), func(result *rawjson.Value) bool { return result.Get("reason") != nil })

	payload.Rewrite(func(key string, value *rawjson.Value) *rawjson.Value {
		switch {
		case rejected && (key == "products" || key == "proposals"):
			return nil
		case slices.Contains(untouched, key), slices.Contains(envelope, key) && isOneWord(value):
			return value
		case key == "result" && value.IsObject():
			f.Response(value, false)
			return value
		case key == "history":
			return f.history(value)
		case key == "results" && value.IsArray():
			return f.results(value)
		case key == "reason":
			return f.text(value, maxReason, f.fixed(phrasebook.Generic))
		case key == "suggestions":
			return f.suggestions(value)
		case key == "message" && status == "input-required":
			return f.text(value, maxReason, f.suggestion("provide_details"))
		case key == "message":
			return f.text(value, maxReason, nil)
		case key == "error" && payload.Get("success") != nil && controllerError.MatchString(value.Text()):
			return value
		case problemKey.MatchString(key):
			return f.problems(value, refusal)
		case refusal && key != "progress", key == "ext" && apologises:
			return f.detail(key, value)
		}
		return f.member(key, value)
	})
}

func isOneWord(value *rawjson.Value) bool {
	return value.Len() == 0 && !strings.Contains(value.Text(), " ")
}

var controllerError = regexp.MustCompile(`^(INVALID_(TRANSITION|STATE|PARAMS)|NOT_FOUND|UNKNOWN_SCENARIO|FORBIDDEN|JCS_NON_FINITE_NUMBER|INTERNAL_ERROR)$`)

// history screens the responses that a polled task has had. Its requests are the buyer's own.
func (f *Filter) history(entries *rawjson.Value) *rawjson.Value {
	entries.Rewrite(func(key string, entry *rawjson.Value) *rawjson.Value {
		switch entry.Get("type").Text() {
		case "request":
		case "response":
			f.Response(entry.Get("data"), false)
		default:
			return f.member(key, entry)
		}
		return entry
	})
	return entries
}

// results screens each refinement's result with that refinement's own figures.
func (f *Filter) results(results *rawjson.Value) *rawjson.Value {
	results.Rewrite(func(_ string, result *rawjson.Value) *rawjson.Value {
		source := result.Get("source_proposal_id")
		if source == nil {
			return f.member("", result)
		}
		f.forProposal(source.Text()).result(result)
		return result
	})
	return results
}

func (f *Filter) result(result *rawjson.Value) {
	standIn := f.fixed(phrasebook.Generic)
	if result.Get("outcome").Text() == "partial" {
		standIn = f.suggestion("contact_sales")
	} else if result.Get("reason_code").Text() == "batch_aborted" {
		standIn = f.fixed(phrasebook.BatchAborted)
	}
	result.Rewrite(func(key string, value *rawjson.Value) *rawjson.Value {
		switch key {
		case "source_proposal_id", "outcome", "proposal", "proposals", "targeting_resolution":
			return value
		case "unsatisfied_constraints", "unsatisfied_product_changes":
			return f.asked(value)
		case "reason_code":
			if !negotiation.IsReasonCode(value.Text()) {
				return rawjson.From("commercially_declined")
			}
			return value
		case "reason":
			return f.text(value, maxReason, standIn)
		case "suggestions":
			return f.suggestions(value)
		}
		return f.detail(key, value)
	})
}

// member screens the remarks and errors anywhere within a value that is otherwise data.
func (f *Filter) member(key string, value *rawjson.Value) *rawjson.Value {
	switch {
	case slices.Contains(untouched, key), !value.Present():
		return value
	case problemKey.MatchString(key):
		return f.problems(value, false)
	case key == "incomplete":
		for _, gap := range value.Items() {
			gap.Set("description", f.text(gap.Get("description"), maxReason, f.suggestion("contact_sales")))
		}
	case key == "details" && value.IsObject():
		return f.detail(key, value)
	case remark.MatchString(key):
		return f.remark(key, value)
	}
	value.Rewrite(f.member)
	return value
}

func (f *Filter) remark(key string, value *rawjson.Value) *rawjson.Value {
	switch {
	case key == "suggestions":
		return f.suggestions(value)
	case value.IsArray():
		had := value.Len()
		value.Rewrite(func(_ string, item *rawjson.Value) *rawjson.Value { return f.remark(key, item) })
		if had > 0 && value.Len() == 0 {
			return nil
		}
		return value
	case value.IsObject() && value.Get("message") != nil:
		// A warning has a code and a resource beside its message.
		value.Rewrite(f.member)
		return value
	case !value.IsString():
		return f.detail(key, value)
	case enumKeys[key] && enumValue.MatchString(value.Text()) && f.isHarmless(value.Text()):
		return value
	case key == "message", key == "reason", key == "rejection_reason":
		return f.text(value, maxReason, f.suggestion("contact_sales"))
	}
	return f.text(value, maxReason, nil)
}

// enumKeys hold an enum's value in some of AdCP's objects, which the screen would take for an id.
var enumKeys = map[string]bool{"reason": true, "close_reason": true, "removal_reason": true, "snapshot_unavailable_reason": true}
