package read

import (
	"context"
	"slices"
	"strings"

	"github.com/demur-go/demur/internal/facts"
)

// brief lays the typed filters over the prose: their numbers and dates win, and lists join.
func (r *reading) brief(ctx context.Context) facts.Subject {
	criteria := &r.request.Criteria
	stated, _ := r.text(ctx, r.request.Brief, false)
	for name, excluded := range map[string][]string{
		"countries": criteria.Targeting.ExcludedCountries, "regions": criteria.Targeting.ExcludedRegions,
	} {
		if len(stated.Lists[name]) > 0 {
			stated.Lists[name] = facts.Difference(stated.Lists[name], excluded)
		}
	}
	fromProse := len(r.Sources)
	typed := r.criteria(criteria, stated.Numbers["budget"])

	// Words that a typed field overruled are not the source of anything.
	overruled := func(source facts.Source) bool {
		_, isTyped := typed.Numbers[source.Fact]
		return isTyped || source.Fact == "flight.start" && typed.Flight.Start != "" || source.Fact == "flight.end" && typed.Flight.End != ""
	}
	r.Sources = slices.Concat(slices.DeleteFunc(slices.Clone(r.Sources[:fromProse]), overruled), r.Sources[fromProse:])

	return facts.Subject{Alternatives: true, Layers: []facts.Change{r.advertiser(), stated, typed}, Request: r.request.Typed()}
}

// refineMode reads get_products in refine mode. Each ask is about its own product or proposal.
func (r *reading) refineMode(ctx context.Context) facts.Subject {
	subject := r.brief(ctx)
	subject.Alternatives = false

	var proposals, products facts.Change
	count := 0
	for _, entry := range r.request.Refine {
		if entry.Omit {
			continue
		}
		var about facts.Change
		if entry.ProductID != "" {
			r.product(&about, entry.ProductID, entry.Path+".product_id")
		} else if entry.ProposalID != "" {
			about = r.known(entry.ProposalID)
			proposals, count = about, count+1
		}
		for name, items := range about.Lists {
			products.Add(name, items...)
		}
		if strings.TrimSpace(entry.Ask) != "" {
			subject.Asks = append(subject.Asks, narrowed(r.ask(ctx, entry.Ask), about))
		}
	}
	// The numbers of several proposals describe no one buy.
	if count != 1 {
		proposals = facts.Change{}
	}
	subject.Layers = append([]facts.Change{proposals, products}, subject.Layers...)
	return subject
}

// narrowed limits an ask to the channels and products that it is about, unless it names its own.
func narrowed(ask facts.Part, about facts.Change) facts.Part {
	for _, name := range []string{"channels", "products"} {
		if len(ask.Replace.Lists[name]) == 0 {
			ask.Replace.Add(name, facts.Difference(about.Lists[name], ask.Remove[name])...)
		}
	}
	return ask
}
