package prose

import "strings"

// isSpend tells whether a quantity is money for this campaign. With no cue, what stands on both
// sides of it must be the language of media buying.
func (d *document) isSpend(q *quantity, earlier []sum) bool {
	next := d.at(q.to)
	if q.percent || q.role&^budgetWord != 0 {
		return false
	}
	if !q.priced {
		counts := d.near(q.to, 1, 2, boundary|preposition)&audience != 0 || next.shape == word && (!next.known && next.text != "get" || next.kind == period || next.tags&audience != 0)
		if counts || q.value < 100 || d.yearAt(q.from) != 0 && (q.value != 2000 || q.role == 0) {
			return false
		}
	}
	if q.role == budgetWord || q.value >= 1000 && q.priced && d.says(q.to, "ceiling", "cap") {
		return q.value >= 100 || q.every != "" || q.words.to-q.words.from <= 5
	}
	lead := d.skip(q.from-1, -1, hedge|article|since|total|increment|lowerBound)
	if !q.priced {
		split := len(earlier) > 0 && (next.kind == channel || d.at(d.skip(q.to, 1, preposition)).kind == channel || d.at(d.skip(lead, -1, pause)).kind == channel)
		bought := (d.is(lead, spending|boundary) || d.says(q.to-1, "grand")) && (d.is(q.to, total) || d.says(q.to-1, "grand") && d.is(q.to, copula|boundary) || d.is(q.to, preposition) && d.at(d.skip(q.to+1, 1, preposition|article|mediaAdjective)).kind == channel && !d.says(q.to, "of", "de")) || q.every != "" && d.is(lead, boundary|spending)
		// "4K", "10K" and "401k" have other meanings.
		alone := q.value > 10_000 && q.value != 401_000 && (d.is(lead, boundary) || d.at(lead).kind == channel || d.is(q.to, hedge) || d.at(lead).taken) && d.at(q.from).label&(audience|otherFigure) == 0 &&
			(d.is(q.to, boundary) && !d.says(lead, ":", "(", "=") || next.kind == channel || d.is(q.to, mediaNoun|hedge))
		if d.is(lead, modal) && d.says(q.to, "get", "buy") || d.is(lead, spending) && bought {
			return q.scale >= 1000
		}
		if d.says(lead, "for") && d.is(lead-1, spending) {
			lead--
		}
		return q.scale == 1000 && (split || alone || bought || d.is(lead, spending) && d.is(q.to, boundary|preposition) && !d.says(q.to, "of", "de"))
	}
	if q.value < 500 && q.every == "" || q.value >= 1e9 && highestCPM(q.currency) < 1000 || d.at(q.from).label&(audience|promotion) != 0 && d.at(q.from).labelled {
		return false
	}
	if verb := d.at(lead); d.says(lead, "raise", "cut") || d.language == english && verb.shape == word && !verb.known && !verb.capital && strings.HasSuffix(verb.text, "s") && d.is(q.to, preposition) {
		return false // "the category spends $40M on CTV"
	}
	if next.shape == word && next.kind == plain && !next.taken && next.text != "x" && next.tags&(preposition|hedge|total|conjunction|contrast|filler|copula|only|portion|per|spending|present|modal|increment|flightWord|startWord|since|upTo|negator|remover|endWord|request) == 0 {
		return d.namesMedia(q.to) && (!d.is(lead, possessive) || d.is(q.to, mediaNoun|mediaAdjective)) // "a $70K display campaign", not "our $1,299 e-bike"
	}
	if next.tags&total != 0 && d.is(q.to+1, boundary) || next.kind == channel && next.tags&weak == 0 && (!d.is(lead, possessive|promotion) || d.is(lead, audience)) {
		return true
	}
	return d.leadsToSpend(lead, q)
}

func (d *document) namesMedia(from int) bool {
	for i := from; i-from < 4 && !d.is(i, boundary|preposition|conjunction|article|filler|copula|modal); i++ {
		if d.is(i, budgetWord) || d.is(i, mediaNoun) && (!d.is(i, ambiguous) || i == from) || d.at(i).kind == channel && !d.is(i, ambiguous|weak) {
			return true
		}
	}
	return false
}

// leadsToSpend looks at what stands before an amount that has no cue.
func (d *document) leadsToSpend(lead int, q *quantity) bool {
	forMedia := d.is(q.to, preposition) && !d.says(q.to, "with", "mit", "avec", "con", "via", "through") && (d.namesMedia(d.skip(q.to+1, 1, article|possessive)) || d.at(q.to+1).kind == channel && d.is(q.to+2, boundary|conjunction))
	if d.says(lead, "to") && d.is(lead-1, past) && d.near(lead-1, -1, reach, boundary)&budgetWord != 0 {
		return true // "the budget is down from $90K last year to $40K"
	}
	if d.Ask && (d.says(lead, "to", "at", "auf", "a") || q.ranged) && d.is(q.to, boundary|total|conjunction|contrast|filler) {
		return true // "scale it back to $30K"
	}
	if d.says(lead, "for", "with") && (d.says(lead-1, "get", "buy") && d.is(lead-2, filler|modal) || d.near(lead, -1, 6, boundary)&impressionWord != 0) {
		return true // "what can I get for $10,000?"
	}
	if d.is(lead, spending) || d.says(lead, "get") && d.isItem(lead-1) {
		return d.near(lead-1, -1, 3, boundary)&audience == 0
	}
	switch {
	case d.says(lead, ":", "=") && !forMedia:
		lead--
	case d.says(lead, ",") && d.says(lead+1, "under", "below", "from", "ab", "desde") && !d.at(lead-1).known && !forMedia:
		return false // "the new SUV, under $30,000"
	case d.is(lead, boundary):
		return q.value >= 500 || forMedia || d.at(lead-1).kind == channel || d.is(q.to, preposition)
	}
	lead = d.skip(lead, -1, preposition|copula|filler|conjunction|present|only|correction|contrast|modal|hedge|article)
	t := d.at(lead)
	return forMedia && (t.tags&promotion == 0 || t.tags&audience != 0) || t.kind != plain || t.taken || t.shape == digits || d.is(lead-1, alternative) ||
		t.tags&(boundary|mediaNoun|budgetWord|total|spending|alternative|portion|change|flightWord) != 0
}
