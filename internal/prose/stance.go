package prose

// A stance is how the buyer stands to something that the text names.
type stance uint8

const (
	wanted stance = iota
	// shunned is within a negation's wider reach: enough to drop a topic, not a channel or a place.
	shunned
	// doubtful may or may not be negated, so it is neither wanted nor avoided.
	doubtful
	avoided
)

func (t *term) lower(s stance) { t.stance = max(t.stance, s) }

// isItem tells whether term i can be a member of a list of channels or places.
func (d *document) isItem(i int) bool {
	t := d.at(i)
	return t.kind == channel || t.kind == place && t.tags&filler == 0 // not the pronoun "us"
}

// markStances works out what is negated, avoided or replaced.
func (d *document) markStances() {
	for i, reached := 0, 0; i < len(d.terms); i++ {
		t := &d.terms[i]
		if t.label&(remover|dismissal|negator) != 0 {
			t.lower(avoided)
		}
		switch {
		case t.tags&dismissal != 0:
			if d.negateBefore(i); t.tags&remover != 0 && i >= reached && !d.is(i+1, boundary|preposition|since|conjunction) {
				reached = d.negateAfter(i) // "legal has excluded casinos"
			}
		case t.tags&replacer != 0:
			d.negateReplaced(i)
		case t.text == "non" && d.language != french || t.text == "anti" || t.text == "ex" && t.tags&remover == 0:
			if i+1 < len(d.terms) && t.first == t.last {
				d.terms[i+1].lower(avoided)
			}
		case d.says(i, "off", "out") && (d.takesAway(i) || d.isItem(i-1) && d.is(i+1, boundary|conjunction)):
			d.negateBefore(i)
		case t.hyphened && d.says(i, "free", "frei", "freie", "freies", "freien") && i > 0:
			d.terms[i-1].lower(avoided)
		case t.tags&(negator|remover) == 0 || t.hyphened && d.at(i+1).hyphened:
		case d.at(i+1).hyphened && !d.isItem(i+1): // "no-limit"
		case t.tags&negator != 0 && d.is(d.skip(i+1, 1, filler), remover|replacer): // "don't drop CTV"
			i = d.skip(i+1, 1, filler)
		case d.is(d.skip(i+1, 1, filler|article|mediaNoun|preposition|copula|possessive|adjacency|present), boundary|contrast) && !d.says(i+1, ":"):
			d.negateBefore(i) // "display is not needed"
		case t.tags&negator != 0 && d.deniesSubject(i):
			d.negateBefore(i)
		case d.says(i, "isnt", "arent") && d.at(i-1).shape == word && !d.is(i-1, filler) && d.is(i-2, stop):
			d.terms[i-1].lower(shunned) // "exclusivity isn't worth it"
		case i >= reached:
			reached = d.negateAfter(i)
		}
	}
}

// negateAfter follows a negation to the right, through a list, and returns where it ends.
func (d *document) negateAfter(at int) int {
	const transparent = filler | article | preposition | conjunction | mediaNoun | mediaAdjective | copula | modal | adjacency | spending | budgetWord
	strong := d.is(at, remover)
	level, negated, strangers := avoided, plain, 0
	for i := at + 1; i < len(d.terms); i++ {
		t := &d.terms[i]
		strong = strong || t.tags&adjacency != 0
		switch {
		case t.text == ":" && i == at+1, t.text == "(" && strong && negated == plain:
		case t.tags&(stop|contrast|negator|remover|replacer|only) != 0, t.kind == money, t.text == ";":
			return i
		case t.text == ",":
			goesOn, closed := d.listGoesOn(i)
			if !goesOn {
				return i
			}
			if negated == plain {
				level = shunned
			} else if !closed && !strong {
				level = min(level, doubtful)
			}
		case t.tags&pause != 0, t.tags&conjunction != 0 && d.opensClause(i+1):
			return i
		case t.tags&possessive != 0 && !strong && strangers > 0:
			return i
		case d.says(i, "for", "fur", "pour", "para") && (strangers > 0 || negated != plain) && !d.is(i-1, filler), d.says(i, "for") && d.says(i-1, "yet"):
			return i // "no cap for the right casino idea"
		case d.isItem(i):
			if negated != plain && (t.kind != negated || t.kind == channel && d.is(i-1, preposition) && !d.is(i-2, conjunction)) {
				if t.kind == channel {
					return i // "drop display in favour of CTV"
				}
				level = min(level, doubtful) // "no CTV in Canada"
			}
			negated = t.kind
		case t.tags&transparent == 0:
			if strangers++; strangers > 4 && !strong && !d.inList(i) || strangers > 3*reach {
				return i
			}
			if negated == plain && (!strong || strangers > 1) || negated != plain && !d.inList(i) {
				level = shunned
			}
		case t.tags&preposition != 0 && negated == plain && strangers > 0:
			level = shunned // "exclude kids' content on CTV"
		}
		t.lower(level)
	}
	return len(d.terms)
}

func (d *document) inList(i int) bool {
	return d.is(i-1, conjunction) || d.says(i-1, ",") || d.is(i-2, conjunction) || d.says(i-2, ",")
}

// opensClause tells "and add podcasts" from "and podcasts".
func (d *document) opensClause(i int) bool {
	if d.is(i, filler|spending|change|increment|possessive|present|request|promotion) || d.at(i).kind == money {
		return true
	}
	return d.isItem(i) && d.is(i+1, only|copula)
}

// listGoesOn looks past a comma: is what follows more of the list, and does "and" or "or" close it?
func (d *document) listGoesOn(comma int) (goesOn, closed bool) {
	if d.is(comma+1, conjunction) {
		return d.at(comma-1).stance != wanted && !d.opensClause(comma+2), true
	}
	if d.opensClause(comma+1) || d.is(comma+1, preposition) && !d.is(comma+1, adjacency) {
		return false, false
	}
	end := comma + 1
	for ; !d.is(end, boundary|conjunction); end++ {
		if t := d.at(end); end-comma > 4 || t.tags&(only|copula|contrast|modal|budgetWord) != 0 || t.shape == digits || t.kind == money {
			return false, false
		}
	}
	if d.at(comma+1).kind == place && d.at(end-1).kind == channel {
		return false, false // "not Alaska, US-wide CTV"
	}
	rest := d.near(end, 1, reach, 0)
	if d.is(end, conjunction) && d.near(end, 1, 4, pause)&(only|contrast) != 0 {
		return false, false // "no CTV, display and audio only"
	}
	return true, rest&alternative != 0 || rest&conjunction != 0 && !d.is(end, conjunction)
}

// negateBefore follows a dismissal to the left: "search and social are handled in-house".
func (d *document) negateBefore(at int) {
	i := d.skip(at-1, -1, copula|filler|modal|dismissal)
	if d.says(i, "with", "by") {
		i = d.skip(i-1, -1, copula|filler|dismissal)
	}
	if d.says(i, ":", "-", "(", "|", "=", "?") || d.says(i, ",") && d.is(at, dismissal) && d.is(at+1, boundary) {
		i--
	}
	joined, strangers, inside := false, 0, false
	for n := 0; n < 2*reach && i >= 0; i, n = i-1, n+1 {
		t := &d.terms[i]
		switch {
		case t.text == ")" || inside && t.tags&stop == 0:
			inside = t.text != "("
		case t.tags&conjunction != 0 && t.tags&pause == 0:
			if d.near(i-1, -1, 6, boundary)&(copula|spending|filler|only) != 0 && (!d.is(at, dismissal) || d.is(at-1, copula) || d.at(at).first != d.at(at).last && d.at(at).text != "in") {
				return // "we want CTV and display is out"
			}
			joined, strangers = true, 0
		case t.text == "," && joined:
			strangers = 0
		case t.tags&(boundary|contrast|only|copula|preposition) != 0 || t.shape == digits:
			return
		case !d.isItem(i) && t.tags&(article|mediaNoun|mediaAdjective|possessive) == 0:
			if strangers++; strangers > 3 {
				return
			}
		}
		if strangers > 0 {
			t.lower(shunned)
		} else {
			t.lower(avoided)
		}
	}
}

// negateReplaced handles "swap X for Y" and "move the budget from X to Y".
func (d *document) negateReplaced(at int) {
	level, from := avoided, at+1
	switch {
	case d.is(at, change): // Money moved from a channel may leave some there.
		for level = doubtful; !d.is(from, since); from++ {
			if d.isItem(from) && !d.is(from-1, preposition) {
				from--
				break
			}
			if from-at > 6 || d.is(from, boundary) {
				return
			}
		}
		from++
	case d.says(at, "substitute") || d.says(from, "in"): // "substitute Y for X"
		for i := from; i-from < 6 && !d.is(i, boundary); i++ {
			if d.says(i, "for") {
				d.negateAfter(i)
			}
		}
		return
	case d.says(from, "to"):
		return
	}
	for i := from; i-from < reach && !d.is(i, boundary); i++ {
		if d.says(i, "for", "with", "to", "into", "by", "toward", "towards", "durch", "gegen", "zu", "auf", "par", "vers", "por", "con") || d.language == spanish && d.says(i, "a") {
			for j := from; j < i; j++ {
				d.terms[j].lower(level)
			}
			return
		}
	}
}

// takesAway finds the verb of "take CTV off the plan".
func (d *document) takesAway(particle int) bool {
	for i := particle - 1; particle-i < 7 && !d.is(i, boundary) && d.at(i).shape != digits; i-- {
		if d.says(i, "take", "leave", "cut", "turn", "switch", "strip", "keep", "rule") {
			return i < particle-1
		}
	}
	return false
}

// deniesSubject finds "display isn't a fit for this brand", where the negation is about what came before.
func (d *document) deniesSubject(at int) bool {
	verb := d.says(at, "isnt", "arent") || d.is(at-1, copula)
	subject := d.skip(at-1, -1, copula|mediaNoun)
	return verb && d.at(subject).shape == word && !d.is(subject, filler|possessive|article|audience) && d.is(at+1, filler) &&
		!d.says(at+1, "interested", "looking", "using", "running", "buying", "planning", "considering", "targeting")
}
