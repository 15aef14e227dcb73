package judge

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"strconv"

	"github.com/demur-go/demur/internal/probe"
	"github.com/demur-go/demur/internal/rules"
)

// extremes gives the lowest and the highest offer of each fact that can be guarded.
var extremes = map[string][2]float64{
	"cpm":              {0.0001, 1e9},
	"discount_percent": {0.0001, 100},
	"budget":           {0.0001, 1e15},
	"impressions":      {1, 1e15},
}

// Offers lists, for the probe guard, each guarded figure of the call that meets a threshold: a
// decline that fires at one extreme of that figure, and not at the other.
func (j *Judgement) Offers(ctx context.Context) ([]probe.Offer, error) {
	var offers []probe.Offer
	seen := map[probe.Offer]bool{}
	for _, ruling := range j.Rulings {
		for _, view := range ruling.views {
			for _, name := range j.book.Probes.Facts {
				if *view.facts.Number(name) == nil || view.isLine && name != "cpm" {
					continue
				}
				met, err := j.thresholds(ctx, view, name)
				if err != nil {
					return nil, err
				}
				for _, offer := range met {
					if !seen[offer] {
						seen[offer] = true
						offers = append(offers, offer)
					}
				}
			}
		}
	}
	if len(j.Rulings[0].Facts.Packages) > 0 {
		return worst(offers), nil
	}
	return offers, nil
}

// worst keeps the offer nearest to being declined for each threshold. A purchase stands or falls as
// a whole, so its answer tells about that one alone.
func worst(offers []probe.Offer) []probe.Offer {
	var kept []probe.Offer
	places := map[string]int{}
	for _, offer := range offers {
		i, seen := places[offer.Threshold]
		if !seen {
			places[offer.Threshold], kept = len(kept), append(kept, offer)
		} else if offer.Value < kept[i].Value == offer.DeclinesBelow {
			kept[i] = offer
		}
	}
	return kept
}

func (j *Judgement) thresholds(ctx context.Context, view *view, name string) ([]probe.Offer, error) {
	var verdicts [2]rules.Verdict
	for side, extreme := range extremes[name] {
		input := mapOffers(view.facts, name, func(float64) *float64 { return &extreme })
		var err error
		if verdicts[side], err = j.evaluate(ctx, &input); err != nil {
			return nil, err
		}
	}

	var offers []probe.Offer
	for side, verdict := range verdicts {
		for i := range verdict.Declines {
			decline := &verdict.Declines[i]
			if decline.Shadow || j.publishes(decline, name, verdict.MaxDisclosure) {
				continue
			}
			if fires(verdicts[1-side], decline, name) {
				continue
			}
			sum := sha256.Sum256([]byte(thresholdKey(decline, name)))
			offers = append(offers, probe.Offer{
				Threshold:     base64.RawURLEncoding.EncodeToString(sum[:12]),
				Value:         **view.facts.Number(name),
				Declined:      fires(view.verdict, decline, name),
				DeclinesBelow: side == 0,
			})
		}
	}
	return offers, nil
}

// fires reports whether a verdict holds a decline's threshold.
func fires(verdict rules.Verdict, decline *rules.Decline, name string) bool {
	for i := range verdict.Declines {
		other := &verdict.Declines[i]
		if other.Rule == decline.Rule && thresholdKey(other, name) == thresholdKey(decline, name) {
			return true
		}
	}
	return false
}

// thresholdKey tells the floors of one rule apart by what they rule out, and by the offer that would
// pass. Notes are no part of it: they may quote the request, and so give a buyer new brackets at will.
func thresholdKey(decline *rules.Decline, name string) string {
	key := name + " " + identity(decline)
	if passing := passingOffer(decline, name); passing != nil && (name == "cpm" || name == "discount_percent") {
		key += " " + strconv.FormatFloat(*passing, 'g', -1, 64)
	}
	return key
}

func passingOffer(decline *rules.Decline, name string) *float64 {
	for _, suggestion := range decline.Suggestions {
		if number := suggestion.Fix.Numbers[name]; number != nil {
			return number
		}
	}
	return nil
}

// publishes reports whether a decline tells this buyer its threshold anyway.
func (j *Judgement) publishes(decline *rules.Decline, name string, limit rules.Level) bool {
	passing := passingOffer(decline, name)
	if passing == nil || min(decline.Disclose, limit) != rules.Figures || j.book.Withheld[*passing] {
		return false
	}
	for _, figure := range decline.Figures {
		if figure == *passing {
			return true
		}
	}
	return false
}
