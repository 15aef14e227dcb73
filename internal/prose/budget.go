package prose

import (
	"math"

	"github.com/demur-go/demur/internal/facts"
)

// A sum is an amount that may be the budget or a part of it.
type sum struct {
	*quantity
	amount    float64 // a rate times the flight's length; zero if that is unknown
	purpose   string  // the channel, place or period that it goes to
	whole     bool
	ours      bool // for this request, as against the advertiser's whole budget
	option    bool
	corrected bool
}

// readBudget finds the most that the buyer will spend in all.
func (d *document) readBudget(all []quantity, length duration) {
	var sums []sum
	incomplete := false
	for i := range all {
		q := &all[i]
		if !d.isSpend(q, sums) || !d.isOffer(q) {
			continue
		}
		if d.isRelative(q) || d.isLowerBound(q) {
			// More money on top leaves the total open: "$50K, plus another $10K if it works".
			incomplete = incomplete || !d.Ask && d.isRelative(q)
			continue
		}
		sums = append(sums, d.sumOf(q, length, sums))
	}
	if len(sums) == 0 {
		return
	}
	chosen, amount := d.settle(withoutOverheads(sums, all), incomplete)
	if amount <= 0 {
		return
	}
	d.stated.Budget = &facts.Money{Amount: math.Round(amount*100) / 100, Currency: chosen[0].currency}
	for _, s := range chosen[:min(len(chosen), reach)] {
		if d.cite("budget", "", s.words); s.every != "" && length.to > 0 && len(chosen) == 1 {
			d.cite("budget", "", length.span)
		}
	}
}

func (d *document) sumOf(q *quantity, length duration, earlier []sum) sum {
	s := sum{quantity: q, amount: q.value}
	floor := 0
	if len(earlier) > 0 {
		floor = earlier[len(earlier)-1].to
	}
	before := d.near(q.from-1, -1, min(4, q.from-floor), conjunction)
	if d.says(q.from-1, ",") {
		before = 0
	}
	s.whole = (before|d.at(q.from).label)&total != 0 || d.is(d.skip(q.to, 1, hedge|budgetWord), total)
	s.whole = s.whole || len(earlier) > 1 && d.says(q.from-1, "=") && d.near(q.from-1, -1, reach, 0)&conjunction != 0
	for i := q.to; i-q.to < 5 && !d.is(i, boundary) && d.at(i).shape != digits; i++ {
		s.ours = s.ours || d.is(i-1, preposition) && (d.says(i, "you", "vous", "ihnen", "ustedes") || d.at(i).text == "this" && !d.is(i+1, otherPeriod) && d.at(i).kind == plain)
	}
	for i := q.from - 1; i >= floor && q.from-i < 6 && !d.is(i, boundary); i-- {
		s.ours = s.ours || d.says(i, "your", "you") && !d.is(i-1, modal)
	}
	if row := d.rowOf(q.from); row.to > 0 {
		s.whole = d.near(row.from, 1, row.to-row.from, 0)&total != 0
	}
	s.option = d.near(q.from-1, -1, 4, 0)&alternative != 0 && !d.isItem(q.from-2) || d.is(d.skip(q.from-1, -1, hedge), alternative)
	s.corrected = d.near(q.from-1, -1, min(reach, q.from-floor), 0)&correction != 0 || d.is(q.from-1, stop) && d.is(q.from-2, correction)
	s.purpose = d.purposeOf(q, floor)
	for i := q.from - 1; q.every == "" && i >= floor && q.from-i <= 5 && !d.is(i, stop|audience) && !d.says(i, ",", ";"); i-- {
		if t := d.at(i); t.kind == periodic && (d.at(i+1).known || d.isFigure(i+1)) || t.kind == period && d.is(i-1, per) && !d.says(i-1, "a") {
			q.every = t.value
		}
	}
	if q.every == "year" && q.role == budgetWord && length.count == 0 {
		q.every = "" // an annual budget is the year's whole
	}
	if q.every != "" {
		s.amount, s.whole = s.amount*length.in(q.every), false
	}
	after := d.skip(q.to, 1, hedge|budgetWord)
	if d.says(after, "each", "apiece", "jeweils", "chacun") && q.every == "" || d.says(q.from-1, "je", "jeweils") || d.is(after, per) && !d.is(after, article|pause|preposition) && q.every == "" || d.is(after, preposition) && d.says(after+1, "each", "every", "chaque", "cada", "jedes", "jeden") {
		s.amount = 0 // "$20K per market"
	}
	return s
}

// purposeOf names what an amount is set aside for, looking first to the side that the list's style uses.
func (d *document) purposeOf(q *quantity, floor int) string {
	name := func(i int) string {
		if t := d.at(i); d.isItem(i) || t.kind == month {
			return t.text + t.value
		} else if d.says(i, "q", "phase", "wave", "flight", "burst") && d.at(i+1).shape == digits {
			return t.text + d.at(i+1).text
		}
		return ""
	}
	if row := d.rowOf(q.from); row.to > 0 {
		for i := row.from; i < q.from; i++ {
			if named := name(i); named != "" {
				return named + d.text[d.at(row.from).start:d.at(row.to-1).end]
			}
		}
		if d.near(row.from, 1, row.to-row.from, 0)&(roles|total|priceWord) == 0 && d.at(q.from).label&budgetWord != 0 {
			return d.text[d.at(row.from).start:d.at(row.to-1).end]
		}
	}
	i := q.to
	if d.says(i, "(") && d.is(i+2, percent) {
		i += 4
	}
	after := name(d.skip(i, 1, preposition|article|hedge|mediaAdjective|budgetWord))
	for i = q.from - 1; i >= floor && q.from-i <= 5 && !d.says(i, "\n", ".", ";") && !d.is(i, conjunction) && (!d.says(i, ",") || d.at(i+1).glued); i-- {
		if before := name(i); before != "" && (after == "" || i == q.from-1 && i > floor) {
			return before
		}
	}
	return after
}

// settle works out the one total that the sums state, or gives zero.
func (d *document) settle(sums []sum, incomplete bool) ([]sum, float64) {
	for i := len(sums) - 1; i > 0; i-- {
		if sums[i].corrected && (sums[i].purpose == "" || i == 1 && sums[1].purpose == sums[0].purpose) {
			sums = sums[i:]
			break
		}
	}
	if ours := filter(sums, func(s sum) bool { return s.ours }); len(ours) == 1 && ours[0].amount < sums[0].amount {
		sums = ours
	}
	if wholes := filter(sums, func(s sum) bool { return s.whole }); len(wholes) > 0 {
		sums, incomplete = wholes, false
	} else if d.Ask {
		// In an ask, money for one channel says nothing of the total.
		if len(sums) == 1 && (sums[0].purpose != "" && (sums[0].role == 0 || d.namesItem(sums[0].words)) || d.isMoved(sums[0].quantity)) || len(sums) > 1 && sums[0].purpose != "" && !d.isSplit(sums[0].from) {
			return nil, 0
		}
	} else if last := sums[len(sums)-1]; sums[0].purpose != "" && (d.around(last.span, 0)&portion != 0 && len(sums) == 1 || d.leavesOpen(last.to)) {
		return nil, 0 // "$30K on CTV and the rest on display"
	}
	if len(sums) == 2 && sums[0].currency != sums[1].currency && d.says(d.skip(sums[1].from-1, -1, hedge), "(") {
		sums = sums[:1] // "£40k (about $52k)"
	}
	first, largest, rest := sums[0], sums[0], 0.0
	purposes := map[string]bool{}
	same, options := true, false
	for i, s := range sums {
		if s.currency != first.currency {
			return nil, 0
		}
		if s.amount == 0 && (i == 0 || first.purpose != "" && s.purpose != "") {
			incomplete = true
		}
		if i > 0 {
			rest += s.amount
		}
		if s.amount > largest.amount {
			largest = s
		}
		purposes[s.purpose] = true
		same, options = same && s.amount == first.amount, options || s.option && (i > 0 || s.purpose == "")
	}
	switch {
	case incomplete:
		return nil, 0
	case len(sums) == 1:
		return sums, first.amount
	case options:
		return []sum{largest}, largest.amount
	case len(sums) > 2 && first.amount+rest == 2*sums[len(sums)-1].amount && !d.isItemised(sums[len(sums)-1]):
		return sums[len(sums)-1:], sums[len(sums)-1].amount // a table's last row, whatever it calls its total
	case len(purposes) == len(sums) && !purposes[""] && d.isOneList(sums) && !(first.role == budgetWord && rest == first.amount && len(sums) > 2 && d.is(first.to+2, conjunction)):
		return sums, first.amount + rest
	case same && (purposes[""] || len(purposes) == 1), rest == first.amount && len(sums) > 2:
		return sums[:1], first.amount
	case largest.amount == first.amount && rest <= first.amount && (first.purpose == "" && sums[1].purpose != "" && 5*rest >= first.amount || d.around(sums[1].span, 0)&portion != 0 || rest == 0):
		return sums[:1], first.amount
	case largest.purpose == "" && largest.role == budgetWord && first.amount+rest == 2*largest.amount:
		return []sum{largest}, largest.amount
	}
	return nil, 0
}

// isItemised tells whether a sum is anything but a table's row that names no channel, place or month.
func (d *document) isItemised(s sum) bool {
	row := d.rowOf(s.from)
	for i := row.from; i < row.to; i++ {
		if d.isItem(i) || d.isFigure(i) || d.at(i).kind == month {
			return true
		}
	}
	return row.to == 0
}

// isMoved finds money that only changes place: "move $20K into prime time".
func (d *document) isMoved(q *quantity) bool {
	return d.is(d.skip(q.from-1, -1, hedge), change|replacer) && q.role == 0 || q.role == 0 && d.is(q.to, preposition)
}

// leavesOpen tells whether another part of the plan follows with no amount: "display TBD".
func (d *document) leavesOpen(from int) bool {
	for i := from; i-from < reach && i < len(d.terms); i++ {
		if d.says(i, "tbd", "tbc") && d.at(d.skip(i-1, -1, pause|copula|budgetWord)).kind == channel || d.says(i, "rest", "remainder", "reste", "resto") {
			return true
		}
	}
	return false
}

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// isSplit tells whether an ask lays out the whole budget: "split it $40K CTV, $20K display".
func (d *document) isSplit(first int) bool {
	for i := first - 1; first-i <= 6 && !d.is(i, stop); i-- {
		if d.says(i, "split", "aufteilung", "repartition", "reparto") {
			return true
		}
	}
	return false
}

// isOneList tells whether sums stand close enough, and in like enough sentences, to be added up.
func (d *document) isOneList(sums []sum) bool {
	for i := 1; i < len(sums); i++ {
		gap := sums[i].from - sums[i-1].to
		opening := d.near(sums[i].from-1, -1, min(gap, reach), 0)
		if gap > 2*reach || opening&contrast != 0 || opening&(present|comparison) != 0 && opening&conjunction == 0 {
			return false
		}
	}
	return true
}

// namesItem tells whether a channel or a place stands in or beside a span.
func (d *document) namesItem(s span) bool {
	for i := s.from - 1; i <= s.to+1; i++ {
		if d.isItem(i) && (i < s.to || !d.is(s.to, boundary)) {
			return true
		}
	}
	return false
}

// withoutOverheads drops a total that is the media plus other costs, such as production.
func withoutOverheads(sums []sum, all []quantity) []sum {
	parts, wholes := filter(sums, func(s sum) bool { return !s.whole }), filter(sums, func(s sum) bool { return s.whole })
	media, overheads := 0.0, 0.0
	for _, s := range parts {
		media += s.amount
	}
	for i := range all {
		if all[i].role == otherFigure && all[i].priced {
			overheads += all[i].value
		}
	}
	if len(wholes) == 1 && media > 0 && overheads > 0 && wholes[0].amount == media+overheads {
		return parts
	}
	return sums
}
