package negotiation

import (
	"slices"
	"time"

	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// constraintTests tell whether commercial terms meet a constraint. What the terms leave unsaid does not.
var constraintTests = map[string]func(terms, constraint *rawjson.Value) bool{
	"total_budget": meetsBudget,
	"cpm":          meetsCPM,
	"impressions":  meetsImpressions,
	"flight":       meetsFlight,
}

func within(value, bounds *rawjson.Value) bool {
	number, isNumber := value.Number()
	low, hasLow := bounds.Get("min").Number()
	high, hasHigh := bounds.Get("max").Number()
	return isNumber && (!hasLow || number >= low) && (!hasHigh || number <= high)
}

func meetsBudget(terms, constraint *rawjson.Value) bool {
	budget := terms.Get("total_budget")
	return budget.Get("currency").Text() == constraint.Get("currency").Text() && within(budget.Get("amount"), constraint)
}

func meetsCPM(terms, constraint *rawjson.Value) bool {
	return !slices.ContainsFunc(terms.Get("purchases").Items(), func(purchase *rawjson.Value) bool {
		pricing := purchase.Get("pricing")
		model := pricing.Get("pricing_model").Text()
		return model != "cpm" && model != "vcpm" ||
			pricing.Get("currency").Text() != constraint.Get("currency").Text() ||
			!within(pricing.Get("fixed_price"), constraint)
	})
}

func meetsImpressions(terms, constraint *rawjson.Value) bool {
	total := 0.0
	for _, purchase := range terms.Get("purchases").Items() {
		impressions, stated := purchase.Get("impressions").Number()
		if !stated {
			return false
		}
		total += impressions
	}
	least, _ := constraint.Get("min").Number()
	return total >= least
}

func meetsFlight(terms, constraint *rawjson.Value) bool {
	start, hasStart := timeOf(terms.Get("start_time"))
	end, hasEnd := timeOf(terms.Get("end_time"))
	latestStart, boundsStart := timeOf(constraint.Get("start_no_later_than"))
	earliestEnd, boundsEnd := timeOf(constraint.Get("end_no_earlier_than"))
	return (!boundsStart || hasStart && !start.After(latestStart)) && (!boundsEnd || hasEnd && !end.Before(earliestEnd))
}

func timeOf(value *rawjson.Value) (time.Time, bool) {
	moment, err := time.Parse(time.RFC3339, value.Text())
	return moment, err == nil
}

func buys(terms *rawjson.Value, product string) bool {
	return slices.ContainsFunc(terms.Get("purchases").Items(), func(purchase *rawjson.Value) bool {
		return purchase.Get("product_id").Text() == product
	})
}
