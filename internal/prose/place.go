package prose

import "strings"

// readPlaces finds the countries and regions where the campaign is to run.
func (d *document) readPlaces() {
	var found tally
	for i := 0; i < len(d.terms); i++ {
		t := &d.terms[i]
		if t.shape != word || t.opaque {
			continue
		}
		codes, at := "", span{i, i + 1}
		if run := d.codesAt(i); len(run) > 0 {
			whole := span{i, run[len(run)-1].to}
			for _, m := range run {
				d.notePlace(&found, m.value, m.span, whole)
			}
			i = whole.to - 1
			continue
		}
		switch {
		case t.kind == place && d.isMarket(i):
			codes = d.whichPlace(i)
		case t.kind == demonym && d.namesMarket(i):
			codes, at.to = t.value, i+2
		}
		for code := range strings.FieldsSeq(codes) {
			d.notePlace(&found, code, at, at)
		}
	}
	wanted, avoided := found.settled()
	// A country is named for so many reasons that a remark alone does not make it a market.
	wanted = filter(wanted, func(m mention) bool { return has(found.named[asked], m.value) || has(found.named[attached], m.value) })
	isRegion := func(m mention) bool { return len(m.value) > 2 }
	isCountry := func(m mention) bool { return !isRegion(m) }
	d.stated.Countries = d.list("countries", filter(wanted, isCountry))
	d.stated.Regions = d.list("regions", filter(wanted, isRegion))
	d.stated.AvoidedCountries = d.list("avoided_countries", filter(avoided, isCountry))
}

// notePlace tallies a place, which is weighed by the words around the whole phrase that it is in.
func (d *document) notePlace(found *tally, code string, at, phrase span) {
	switch t := d.at(at.from); {
	case t.stale || t.stance == doubtful:
	case t.stance != avoided:
		if level, list := d.doubtOf(phrase); level < background {
			found.name(code, at, level, list)
		}
	case len(code) > 2 || !strings.Contains(t.value, "-"): // Leaving out Scotland does not leave out the UK.
		found.avoid(code, at)
	}
}

// listedWithPlace gives the neighbour in a list, on one side, if that is a place.
func (d *document) listedWithPlace(i, step int) *term {
	j := i + step
	for n := 0; n < 3 && (d.is(j, conjunction|article) || d.says(j, ",")); n++ {
		j += step
	}
	if t := d.at(j); j != i+step && t.kind == place && (t.tags&weak == 0 || t.upper) {
		return t
	}
	return nil
}

// isMarket tells a place where ads run from a word, a name, or where the advertiser is from.
func (d *document) isMarket(i int) bool {
	t, before, next := d.at(i), d.at(i-1), d.at(i+1)
	lead := d.skip(i-1, -1, article)
	listed := d.listedWithPlace(i, -1) != nil || d.listedWithPlace(i, 1) != nil
	located := d.says(lead, "in", "across", "throughout", "within", "en", "au", "aux", "dans", "im") || d.isGeoLabel(i) || d.says(i+1, "only", "market", "wide")
	switch {
	case t.text == "us" && t.first == t.last && t.end-t.start == 2:
		pronoun := d.is(i+1, article|possessive) || d.says(i-1, "tell", "send", "give", "let", "help", "call", "contact")
		alone := d.is(i-1, boundary) && d.is(i+1, boundary|only|audience)
		if (!t.upper || d.shouting || pronoun) && !listed && !alone && !d.says(i-1, "the", "in") && !d.isGeoLabel(i) {
			return false
		}
	case t.tags&weak != 0:
		if !listed && !located || !t.capital && !d.casual && t.text != "dach" {
			return false
		}
	case t.tags&ambiguous != 0:
		placed := listed || located || t.capital && (d.is(lead, boundary) && d.is(i+1, boundary) && i+2 < len(d.terms) && i > 0 || d.is(i+1, mediaNoun|audience) || next.kind == channel || d.is(lead, negator|remover|filler|mediaAdjective) && !d.says(lead, "thanks"))
		aimed := t.capital && d.says(lead, "for", "to", "fur", "pour", "para") && (d.at(lead-1).kind == channel || d.is(lead-1, mediaNoun|budgetWord))
		if !placed && !aimed || !t.capital && !d.casual {
			return false
		}
	}
	if d.language == english && !located && !t.upper && next.shape == word && !next.known && !d.is(lead, preposition|asking) || d.is(i-1, possessive|article) && !located && !d.says(i-1, "the") && d.language == english && next.shape == word && !next.known {
		return false // "Brazil nut butter", "a UK brewer"
	}
	if d.says(i-1, "v", "vs", "versus") || d.says(i+1, "v", "vs", "versus") {
		return false // a match
	}
	if !d.shouting && !listed {
		inName := d.language != german && next.capital && !next.upper && !next.known && t.capital && !t.upper && !next.glued // "Canada Goose"
		afterName := before.capital && !before.known && d.language != german && !d.is(i-2, stop) && !t.upper && !d.says(i+1, "only")
		if inName || afterName || d.says(i-1, "of") && d.at(i-2).capital && !d.at(i-2).known && !d.says(i-2, "state", "states", "province", "rest") {
			return false
		}
	}
	return !d.isOrigin(i)
}

func (d *document) isGeoLabel(i int) bool {
	colon := i - 1
	for n := 0; n < reach && (d.at(colon).upper || d.at(colon).kind == place || d.is(colon, conjunction) || d.says(colon, ",")) && !d.isGeoWord(colon); n++ {
		colon--
	}
	return d.isGeoWord(colon) || d.says(colon, ":", "\t", "|", "=", "(", "-") && d.isGeoWord(colon-1)
}

func (d *document) isGeoWord(i int) bool {
	return d.says(i, "geo", "geos", "geography", "market", "markets", "country", "countries", "territory", "territories", "region", "regions", "states", "provinces",
		"markt", "markte", "land", "lander", "pays", "marche", "marches", "pais", "paises", "mercado", "mercados")
}

// isOrigin tells whether a place is where the advertiser or its goods come from, or a destination.
func (d *document) isOrigin(i int) bool {
	first := i
	for n := 0; n < reach && (d.is(first-1, conjunction|article) || d.says(first-1, ",") && d.at(first-2).capital || d.at(first-1).kind == place || d.at(first-1).capital && !d.at(first-1).known && d.says(first, ",")); n++ {
		first--
	}
	lead := first - 1
	people := d.near(lead, -1, 4, boundary)&audience != 0
	switch {
	case d.at(i).label&origin != 0:
		return true
	case d.is(lead, preposition) && d.is(lead-1, copula) && d.is(lead-2, origin):
		return true
	case d.is(i+1, origin): // "UK-based brand", but "UK-based adults"
		return d.near(i+2, 1, 3, boundary|preposition)&(audience|mediaNoun) == 0 || !d.says(i+1, "based")
	case d.is(lead, origin):
		return true
	case d.is(lead, preposition|since) && d.is(lead-1, origin):
		return !people || !d.says(lead-1, "based", "located")
	case d.says(lead, "from", "aus"):
		return !people && !d.Ask
	}
	return d.says(i+1, "s") && d.at(i+1).start-d.at(i).end <= 3 && !d.is(i+2, audience) // "Germany's largest brewer"
}

// whichPlace settles a name that two places share.
func (d *document) whichPlace(i int) string {
	t := d.at(i)
	if d.says(i+1, ",") && (t.text == "washington" || t.text == "ontario") && d.at(i+2).upper && len(d.at(i+2).text) == 2 && !d.says(i+2, "us", "uk") {
		return "" // "Ontario, CA"
	}
	if next := d.at(i + 2); len(t.value) == 2 && d.says(i+1, ",") && t.value != "US" && t.value != "CA" && strings.HasPrefix(next.value, "US-") && next.text != "georgia" {
		return "" // "Lebanon, Ohio"
	}
	if next := d.at(i + 2); len(t.value) == 2 && !t.upper && d.says(i+1, ",") && next.upper && next.kind == plain && isRegionCode("US-"+strings.ToUpper(next.text)) {
		return "" // "Peru, IL"
	}
	if t.text != "georgia" {
		return t.value
	}
	for _, step := range [...]int{-1, 1} {
		if other := d.listedWithPlace(i, step); other != nil && strings.HasPrefix(other.value, "US") {
			return "US-GA"
		} else if other != nil && len(other.value) == 2 {
			return "GE"
		}
	}
	if d.says(i-1, ",") && d.says(i-2, "atlanta", "savannah", "augusta", "macon", "athens") || d.says(i-2, "state") {
		return "US-GA"
	}
	return ""
}

// namesMarket tells "Canadian market" from "Canadian whisky", and "German speakers" from both.
func (d *document) namesMarket(i int) bool {
	noun := i + 1
	if d.language >= french {
		noun = i - 1
	} else if d.is(noun, conjunction) && d.at(noun+1).kind == demonym {
		noun += 2
	}
	if d.says(noun, "market", "markets", "markt", "marche", "mercado", "residents", "households", "consumers") {
		return true
	}
	// "Spanish campaign" may be a language, and "Mexican audiences" may live anywhere.
	return !d.is(i, ambiguous) && (d.says(noun, "campaign", "launch", "inventory", "adults", "audience", "audiences", "viewers", "listeners", "kampagne") || d.at(noun).kind == channel && d.at(noun).tags&(ambiguous|weak) == 0)
}
