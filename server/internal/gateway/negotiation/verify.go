// Package negotiation checks a seller's refine_proposals results against the rules of AdCP 3.2.
package negotiation

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/gowebpki/jcs"

	"github.com/demur-go/demur/internal/adcp"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// The checks.
const (
	Count        = "count"
	Order        = "order"
	Outcome      = "outcome"
	Lineage      = "lineage"
	Digest       = "digest"
	Alternatives = "alternatives"
	Constraints  = "constraints"
	Precedence   = "precedence"
	Finalize     = "finalize"
)

var reasonCodes = []string{
	adcp.ConstraintUnsatisfiable, adcp.CommerciallyDeclined, adcp.HoldUnavailable, adcp.BatchAborted,
	"uninterpreted", "unsupported_dimension", "alternatives_unavailable", "source_unavailable",
}

// IsReasonCode reports whether AdCP defines a refinement's reason_code.
func IsReasonCode(code string) bool { return slices.Contains(reasonCodes, code) }

// Breach is one broken rule. It quotes nothing, so it is safe to log.
type Breach struct{ Check, Path, Problem string }

type verifier struct {
	breaches []Breach
	// taken holds the ids of the sources, and of the successors seen so far.
	taken    map[string]bool
	digestOf func(proposalID string) string
}

func (v *verifier) require(holds bool, check, path, problem string) {
	if !holds {
		v.breaches = append(v.breaches, Breach{check, path, problem})
	}
}

// Verify returns every breach in the results of a batch. digestOf gives the digest of a source
// proposal's terms, or "" if that is not known.
func Verify(refinements, results []*rawjson.Value, digestOf func(proposalID string) string) []Breach {
	v := verifier{taken: map[string]bool{}, digestOf: digestOf}
	for _, refinement := range refinements {
		v.taken[refinement.Get("proposal_id").Text()] = true
	}
	v.require(len(results) == len(refinements), Count, "results", "there must be one result for each refinement")
	finalized := 0
	for i, result := range results[:min(len(results), len(refinements))] {
		v.result(refinements[i], result, fmt.Sprintf("results[%d]", i))
		if result.Get("outcome").Text() == "finalized" {
			finalized++
		}
	}
	v.require(finalized == 0 || finalized == len(refinements), Finalize, "results", "a batch takes every hold or none")
	return v.breaches
}

func (v *verifier) result(refinement, result *rawjson.Value, path string) {
	if result.Get("source_proposal_id").Text() != refinement.Get("proposal_id").Text() {
		v.require(false, Order, path, "results must answer the refinements in order")
		return
	}
	outcome, finalizing := result.Get("outcome").Text(), refinement.Get("action").Text() == "finalize"
	hasDrafts, hasHold := result.Get("proposals") != nil, result.Get("proposal") != nil
	switch {
	case outcome == "unable":
		v.require(!hasDrafts && !hasHold, Outcome, path, "unable carries no proposal")
	case outcome == "finalized" && finalizing:
		v.require(!hasDrafts, Outcome, path, "finalized carries one proposal")
		v.hold(refinement, result.Get("proposal"), path+".proposal")
	case (outcome == "revised" || outcome == "partial") && !finalizing:
		v.require(!hasHold, Outcome, path, "a revision carries only drafts")
		v.drafts(refinement, result, path+".proposals")
	default:
		v.require(false, Outcome, path, "the outcome does not fit the action")
		return
	}
	v.reason(refinement, result, path)
}

func (v *verifier) hold(refinement, proposal *rawjson.Value, path string) {
	digest := v.successor(refinement, proposal, "committed", path)
	source := v.digestOf(refinement.Get("proposal_id").Text())
	v.require(source == "" || source == digest, Finalize, path, "finalize must keep the source's terms")
	_, expires := timeOf(proposal.Get("expires_at"))
	v.require(expires, Finalize, path, "a hold needs expires_at")
}

func (v *verifier) drafts(refinement, result *rawjson.Value, path string) {
	drafts, wanted := result.Get("proposals").Items(), 1
	if count, asked := refinement.Get("alternatives", "count").Number(); asked {
		wanted = int(count)
	}
	fewer := result.Get("outcome").Text() == "partial" && len(drafts) > 0 && len(drafts) < wanted
	v.require(len(drafts) == wanted || fewer, Count, path, "revised has the count asked for, and partial at most that")

	excused, seen := result.Get("unsatisfied_constraints").Texts(), map[string]bool{}
	for i, draft := range drafts {
		path := fmt.Sprintf("%s[%d]", path, i)
		digest, terms := v.successor(refinement, draft, "draft", path), draft.Get("commercial_terms")
		v.require(!seen[digest], Alternatives, path, "alternatives must have different terms")
		seen[digest] = true
		for key, constraint := range refinement.Get("constraints").Members() {
			if meets, isKnown := constraintTests[key]; isKnown && !slices.Contains(excused, key) {
				v.require(meets(terms, constraint), Constraints, path, "the draft misses "+key+", which is not listed as unsatisfied")
			}
		}
		for product, change := range refinement.Get("product_changes").Members() {
			made := buys(terms, product) == (change.Text() == "include")
			v.require(made || result.Get("unsatisfied_product_changes", product) != nil,
				Constraints, path, "the draft misses a product change that is not listed as unsatisfied")
		}
	}
}

// successor checks what every new proposal owes its source, and returns its true digest.
func (v *verifier) successor(refinement, proposal *rawjson.Value, status, path string) string {
	id := proposal.Get("proposal_id").Text()
	v.require(id != "" && !v.taken[id], Lineage, path, "a successor needs a new proposal_id")
	v.taken[id] = true
	v.require(proposal.Get("parent_proposal_id").Text() == refinement.Get("proposal_id").Text(),
		Lineage, path, "parent_proposal_id must name the source")
	v.require(proposal.Get("proposal_status").Text() == status, Outcome, path, "proposal_status must be "+status)
	digest := TermsDigest(proposal.Get("commercial_terms"))
	v.require(digest != "" && digest == proposal.Get("terms_digest").Text(), Digest, path, "terms_digest does not match the terms")
	return digest
}

func (v *verifier) reason(refinement, result *rawjson.Value, path string) {
	code, constraints, changes := result.Get("reason_code"), result.Get("unsatisfied_constraints"), result.Get("unsatisfied_product_changes")
	if outcome := result.Get("outcome").Text(); outcome == "revised" || outcome == "finalized" {
		v.require(code == nil && result.Get("reason") == nil && constraints == nil && changes == nil,
			Outcome, path, outcome+" carries no reason")
		return
	}
	v.require(IsReasonCode(code.Text()) && result.Get("reason").Text() != "", Outcome, path, "a known reason_code and a reason are needed")
	v.require((code.Text() == adcp.ConstraintUnsatisfiable) == (constraints.Len()+changes.Len() > 0),
		Precedence, path, "constraint_unsatisfiable is the code exactly when something is listed as unsatisfied")
	v.require(code.Text() != adcp.CommerciallyDeclined || refinement.Get("ask").Present() || refinement.Get("change_kind").Present(),
		Precedence, path, "commercially_declined refuses only an ask")
	for _, key := range constraints.Items() {
		v.require(refinement.Get("constraints", key.Text()) != nil, Constraints, path, "an unsatisfied constraint was not asked for")
	}
	for product, change := range changes.Members() {
		asked := refinement.Get("product_changes", product)
		v.require(asked != nil && asked.Text() == change.Text(), Constraints, path, "an unsatisfied product change was not asked for")
	}
}

// TermsDigest returns the terms_digest of commercial terms, or "" if they have no RFC 8785 form.
func TermsDigest(terms *rawjson.Value) string {
	if !terms.IsObject() {
		return ""
	}
	canonical, err := jcs.Transform(terms.Bytes())
	if err != nil {
		return ""
	}
	sum := sha256.Sum256(canonical)
	return "sha256:" + base64.RawURLEncoding.EncodeToString(sum[:])
}
