package known

import (
	"cmp"
	"slices"

	"github.com/demur-go/demur/internal/facts"
	"github.com/demur-go/demur/server/internal/gateway/negotiation"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// Learn takes in a successful response. It learns no price: upstream sets those, so none is the
// buyer's offer. origins has an entry for each brief, purchase or refinement in input, if judged.
func (v View) Learn(input, payload *rawjson.Value, origins []Origin) {
	origin := func(i int) Origin {
		if i < len(origins) {
			return origins[i]
		}
		return Origin{}
	}
	for _, each := range payload.Get("products").Items() {
		v.learnProduct(each)
	}
	for _, each := range payload.Get("proposals").Items() {
		v.learnProposal(each, origin(0))
	}
	for i, result := range payload.Get("results").Items() {
		for _, each := range append([]*rawjson.Value{result.Get("proposal")}, result.Get("proposals").Items()...) {
			v.learnProposal(each, origin(i))
		}
	}
	for _, each := range payload.Get("media_buys").Items() {
		v.learnBuy(nil, each, Origin{})
	}
	if accepted := payload.Get("accepted_proposal"); accepted.IsObject() {
		v.learnAccepted(payload, v.learnProposal(accepted, origin(0)))
	} else if len(origins) > 0 {
		v.learnBuy(input, payload, origin(0))
	}
}

func (v View) learnProduct(shown *rawjson.Value) {
	// A listing may leave fields out, so what is known already stays unless it is restated.
	learned, _ := v.get(product, shown.Get(product).Text())
	if channels := shown.Get("channels"); channels.IsArray() {
		learned.channels = slices.DeleteFunc(channels.Texts(), func(channel string) bool { return !slices.Contains(facts.Channels, channel) })
	}
	if options := shown.Get("pricing_options").Items(); len(options) > 0 {
		learned.models, learned.currency = map[string]string{}, options[0].Get("currency").Text()
		for _, option := range options {
			learned.models[option.Get("pricing_option_id").Text()] = option.Get("pricing_model").Text()
			if option.Get("currency").Text() != learned.currency {
				learned.currency = ""
			}
		}
	}
	v.put(product, shown.Get(product).Text(), learned)
}

func (v View) learnProposal(shown *rawjson.Value, origin Origin) entry {
	id, terms := shown.Get(proposal).Text(), shown.Get("commercial_terms")
	before, _ := v.get(proposal, id)
	parent, _ := v.get(proposal, shown.Get("parent_proposal_id").Text())
	status := shown.Get("proposal_status").Text()
	learned := entry{
		Origin:    origin.or(before.Origin).or(parent.Origin),
		digest:    negotiation.TermsDigest(terms),
		committed: status == "committed" || status == "accepted",
	}
	var lines []entry
	for _, line := range slices.Concat(terms.Get("purchases").Items(), shown.Get("allocations").Items()) {
		lines = append(lines, v.withLine(entry{}, line))
	}
	learned.sum(lines[:len(terms.Get("purchases").Items())])
	learned.join(lines)
	learned.restate(terms)
	v.put(proposal, id, learned)
	return learned
}

func (v View) learnAccepted(payload *rawjson.Value, buy entry) {
	purchases := payload.Get("accepted_proposal", "commercial_terms", "purchases").Items()
	for _, binding := range payload.Get("purchase_bindings").Items() {
		if index, isNumber := binding.Get("purchase_index").Number(); isNumber && index >= 0 && index < float64(len(purchases)) {
			id := binding.Get(lineItem).Text()
			v.put(lineItem, id, v.withLine(entry{currency: buy.currency}, purchases[int(index)]))
			buy.packages = append(buy.packages, id)
		}
	}
	buy.committed = false
	v.put(mediaBuy, payload.Get(mediaBuy).Text(), buy)
}

// learnBuy lays what the buyer asked for, and then what upstream says of the buy, over what is known.
func (v View) learnBuy(asked, shown *rawjson.Value, origin Origin) {
	id := shown.Get(mediaBuy).Text()
	if id == "" {
		return
	}
	buy, exists := v.get(mediaBuy, id)
	if !exists {
		buy, _ = v.get(proposal, asked.Get(proposal).Text())
	}
	buy.Origin, buy.committed = origin.or(buy.Origin), false
	buy.restate(asked)
	buy.restate(shown)

	askedLines, shownLines := asked.Get("packages").Items(), shown.Get("packages").Items()
	changed := false
	for i, line := range slices.Concat(askedLines, shownLines, shown.Get("affected_packages").Items()) {
		lineID := line.Get(lineItem).Text()
		if lineID == "" && i < len(askedLines) && len(askedLines) == len(shownLines) {
			lineID = shownLines[i].Get(lineItem).Text()
		}
		if lineID != "" {
			before, _ := v.get(lineItem, lineID)
			before.currency = cmp.Or(buy.currency, before.currency)
			v.put(lineItem, lineID, v.withLine(before, line))
			buy.packages, changed = facts.Union(buy.packages, []string{lineID}), true
		}
	}
	if changed {
		lines := make([]entry, len(buy.packages))
		for i, lineID := range buy.packages {
			lines[i], _ = v.get(lineItem, lineID)
		}
		buy.sum(lines)
		buy.join(lines)
		buy.restate(asked)
		buy.restate(shown)
	}
	v.put(mediaBuy, id, buy)
}

// withLine lays a package, a purchase or an allocation over what is known of it.
func (v View) withLine(line entry, shown *rawjson.Value) entry {
	if shown.Get("canceled").IsTrue() {
		return entry{currency: line.currency, budget: new(0.0), impressions: new(0.0)}
	}
	if id := shown.Get(product).Text(); id != "" {
		bought, _ := v.get(product, id)
		line.products, line.channels = []string{id}, bought.channels
		line.currency = cmp.Or(shown.Get("pricing", "currency").Text(), line.currency, bought.currency)
	}
	if countries := shown.Get("targeting_overlay", "geo_countries"); countries.IsArray() {
		line.Countries = countries.Texts()
	}
	line.budget = cmp.Or(numberOf(shown.Get("budget")), line.budget)
	line.impressions = cmp.Or(numberOf(shown.Get("impressions")), line.impressions)
	return line
}

// restate takes what commercial terms, a purchase request or a media buy say of the whole.
func (e *entry) restate(shown *rawjson.Value) {
	total := shown.Get("total_budget")
	e.budget = cmp.Or(numberOf(total.Get("amount")), numberOf(total), e.budget)
	e.currency = cmp.Or(total.Get("currency").Text(), shown.Get("currency").Text(), e.currency)
	e.start = cmp.Or(shown.Get("start_time").Text(), e.start)
	e.end = cmp.Or(shown.Get("end_time").Text(), e.end)
	e.Brand = cmp.Or(shown.Get("brand", "domain").Text(), e.Brand)
	if industry := shown.Get("advertiser_industry").Text(); industry != "" {
		e.Industries = facts.Union(e.Industries, []string{industry})
	}
}

// join takes the lines' products, channels and countries.
func (e *entry) join(lines []entry) {
	var products, channels, countries []string
	for _, line := range lines {
		products, channels = append(products, line.products...), append(channels, line.channels...)
		countries = append(countries, line.Countries...)
	}
	e.products, e.channels = facts.Union(products), facts.Union(channels)
	if len(countries) > 0 {
		e.Countries = facts.Union(countries)
	}
}

// sum adds up the lines. A total is unknown if any term is, or if their currencies differ.
func (e *entry) sum(lines []entry) {
	if len(lines) == 0 {
		return
	}
	e.budget, e.impressions, e.currency = new(0.0), new(0.0), cmp.Or(lines[0].currency, e.currency)
	for _, line := range lines {
		e.budget, e.impressions = plus(e.budget, line.budget), plus(e.impressions, line.impressions)
		if line.currency != lines[0].currency {
			e.budget = nil
		}
	}
}

func plus(a, b *float64) *float64 {
	if a == nil || b == nil {
		return nil
	}
	return new(*a + *b)
}

func numberOf(value *rawjson.Value) *float64 {
	if number, isNumber := value.Number(); isNumber {
		return &number
	}
	return nil
}

func (o Origin) or(other Origin) Origin {
	if len(o.Countries) == 0 {
		o.Countries = other.Countries
	}
	o.Brand = cmp.Or(o.Brand, other.Brand)
	o.Industries, o.Topics = facts.Union(o.Industries, other.Industries), facts.Union(o.Topics, other.Topics)
	return o
}
