package judge

import (
	"slices"

	"github.com/demur-go/demur/internal/facts"
	"github.com/demur-go/demur/internal/rules"
)

// ruledOut gathers what the declines with an `only` rule out.
func ruledOut(verdict rules.Verdict) rules.Only {
	var out rules.Only
	for _, decline := range verdict.Declines {
		if decline.Only != nil && !decline.Shadow {
			out.Channels = append(out.Channels, decline.Only.Channels...)
			out.Products = append(out.Products, decline.Only.Products...)
		}
	}
	slices.Sort(out.Channels)
	slices.Sort(out.Products)
	return rules.Only{Channels: slices.Compact(out.Channels), Products: slices.Compact(out.Products)}
}

// counting returns a test of whether a decline bears on the answer. In a brief, one with an `only`
// does so when no alternative is left; elsewhere, unless it is about things that are not being bought.
func counting(verdict rules.Verdict, input *facts.Facts, alternatives bool) func(*rules.Decline) bool {
	channelsMatter, productsMatter := true, true
	if alternatives {
		out := ruledOut(verdict)
		channelsMatter, productsMatter = exhausted(input.Channels, out.Channels), exhausted(input.Products, out.Products)
	}
	return func(decline *rules.Decline) bool {
		only := decline.Only
		switch {
		case decline.Shadow:
			return false
		case only == nil, len(only.Channels)+len(only.Products) == 0:
			return true
		}
		return channelsMatter && touches(only.Channels, input.Channels) || productsMatter && touches(only.Products, input.Products)
	}
}

// exhausted is false for a brief that names nothing, since it leaves every choice open.
func exhausted(wanted, out []string) bool {
	return len(wanted) > 0 && len(out) > 0 && len(facts.Difference(wanted, out)) == 0
}

// touches is true when what is wanted is unknown, since the rule saw reason to fire.
func touches(out, wanted []string) bool {
	isWanted := func(item string) bool {
		_, found := slices.BinarySearch(wanted, item)
		return found
	}
	return len(out) > 0 && (len(wanted) == 0 || slices.ContainsFunc(out, isWanted))
}
