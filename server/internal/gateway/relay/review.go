package relay

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/demur-go/demur/composer"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// passReview lets a review go ahead. The refinements that were declined beside it stay declined.
func passReview(review composer.Answer) composer.Answer {
	review.Outcome = composer.Proceed
	if review.Results != nil {
		review.Outcome = composer.Mixed
	}
	return review
}

// declineReview turns each review into a decline at `none`, by deciding the call again.
func (k *kit) declineReview(ctx context.Context, call composer.Call, review composer.Answer) (composer.Answer, error) {
	call.Explain = false
	decide := func(by func() (*composer.Composer, error)) (composer.Answer, error) {
		decider, err := by()
		if err != nil {
			return review, err
		}
		answer, err := decider.Decide(ctx, call)
		answer.DecisionID, answer.Replayed = review.DecisionID, review.Replayed
		return answer, err
	}
	settled, err := decide(k.declining)
	if err != nil || settled.Outcome == composer.Declined || settled.Outcome == composer.Error {
		return settled, err
	}

	// What rested on a fact from the model reader has not fired again, and must not go ahead for that.
	results := make([]json.RawMessage, len(review.Explain))
	var missed []int
	for i, explanation := range review.Explain {
		if results[i] = resultAt(review, i); results[i] == nil {
			results[i] = resultAt(settled, i)
		}
		if results[i] == nil && slices.ContainsFunc(explanation.Reviews, func(rule composer.FiredRule) bool { return !rule.Shadow }) {
			missed = append(missed, i)
		}
	}
	open := len(slices.DeleteFunc(slices.Clone(results), func(result json.RawMessage) bool { return result != nil }))
	if len(missed) > 0 || open == 0 {
		refused, err := decide(k.refusing)
		if err != nil || refused.Outcome == composer.Error || refused.Outcome == composer.Declined && open == len(missed) {
			return refused, err
		}
		for _, i := range missed {
			if results[i] = resultAt(refused, i); results[i] == nil {
				return review, errors.New("nothing declined the request")
			}
		}
	}
	settled.Outcome, settled.Results = composer.Mixed, results
	return settled, nil
}

// resultAt returns an answer's refusal of one refinement, or nil.
func resultAt(answer composer.Answer, i int) json.RawMessage {
	if i < len(answer.Results) {
		return answer.Results[i]
	}
	if results := rawjson.From(answer.Response).Get("results").Items(); i < len(results) {
		return results[i].Bytes()
	}
	return nil
}
