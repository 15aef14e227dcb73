package prose

// isOffer tells whether the buyer puts an amount forward, as against recalling, rejecting or adding it.
func (d *document) isOffer(q *quantity) bool {
	lead := d.skip(q.from-1, -1, hedge|article)
	switch {
	case d.at(q.from).stale || q.unclear:
		return false
	case d.near(q.from-1, -1, 6, clauseEnd|conjunction|present|article)&aside != 0, d.isReported(q):
		return false
	case d.is(lead, negator|remover) && (lead == q.from-1 || d.is(lead+1, article)), d.is(lead, filler|spending) && d.is(lead-1, negator):
		return false // "not $75K", "we can't do $40"
	case d.is(lead, since) && !q.ranged && !d.says(lead, "de", "von") && (!d.is(lead+1, article) || d.says(lead+1, "a")), d.is(lead, since) && !q.ranged && d.is(lead-1, change):
		return false // "up from $30K"
	case d.says(lead, "your", "ihr", "ihren", "votre", "su", "vuestro"):
		return false
	}
	return !d.is(d.skip(q.words.to, 1, copula|filler|cpmWord), dismissal) && !d.isRemarkedOn(q)
}

// isReported finds what someone else asks: "you're sitting at $37", "radio sets us back $9".
func (d *document) isReported(q *quantity) bool {
	lead := d.skip(q.from-1, -1, hedge|article)
	if d.says(lead, "us", "me") && d.at(lead-1).shape == word && d.is(lead-1, otherFigure|past) || d.says(lead, "back") && d.says(lead-1, "us", "me") {
		return true
	}
	first := lead
	for lead-first < 5 && !d.is(first-1, clauseEnd|conjunction) {
		first--
	}
	return d.Ask && d.says(first, "you", "youre", "youve", "your") && d.near(first, 1, q.from-first, 0)&(modal|request|present|change) == 0
}

// isRemarkedOn finds an amount that is the subject of a verdict in unknown words: "a $38 CPM is silly".
func (d *document) isRemarkedOn(q *quantity) bool {
	if !d.is(d.skip(q.words.from-1, -1, article|possessive), clauseEnd) {
		return false
	}
	verb := q.words.to
	for verb-q.words.to < 5 && !d.is(verb, clauseEnd|copula|conjunction) && !d.says(verb, "that", "who", "which", "feels", "seems", "looks", "sounds") {
		verb++
	}
	if d.is(verb, clauseEnd|conjunction) || d.says(verb, "that", "who", "which") || verb-q.words.to == 5 {
		return false
	}
	said := d.near(verb+1, 1, 6, clauseEnd|preposition|conjunction)
	return said&(comparison|lowerBound) != 0 || said&(budgetWord|cpmWord|spending|approval|hedge|total|possessive|mediaNoun) == 0
}

// isRelative tells a change by an amount from a change to it.
func (d *document) isRelative(q *quantity) bool {
	lead := d.skip(q.from-1, -1, hedge|article)
	if d.says(lead, "auf") || q.ranged && d.is(lead, since) {
		return false
	}
	if d.is(lead, increment) || d.says(lead, "by", "um") || d.says(lead, "+", "-") && d.at(q.from).glued && !d.at(lead).glued {
		return true
	}
	if d.says(lead, "de", "en", "of") && !q.ranged && d.near(lead, -1, 4, boundary)&change != 0 {
		return true // "augmenter le budget de 10 000 €", "an increase of $5K"
	}
	after := d.skip(q.to, 1, roles)
	if d.says(after, "de", "en") {
		after++
	}
	return d.is(after, increment) && !d.says(after, "add", "plus", "another") || d.is(after, discountWord) || after == q.to && d.says(after, "increase", "cut", "decrease", "closer", "nearer")
}

// isLowerBound tells "at least $50K" from a ceiling.
func (d *document) isLowerBound(q *quantity) bool {
	lead := d.skip(q.from-1, -1, hedge|article|copula|budgetWord|cpmWord|pause)
	if d.says(lead, "of", "de", "von") {
		lead = d.skip(lead-1, -1, budgetWord|cpmWord)
	}
	if d.is(lead, lowerBound) && d.near(lead-1, -1, 4, boundary)&negator != 0 {
		return false // "can't go above $30"
	}
	return !q.ranged && (q.open || d.is(lead, lowerBound) || d.is(q.to, lowerBound) && d.is(q.to+1, boundary|budgetWord))
}
