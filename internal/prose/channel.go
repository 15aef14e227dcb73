package prose

import "slices"

// readChannels finds the channels asked for. One that is only remarked on or recalled counts when
// the text names no other.
func (d *document) readChannels() {
	var found tally
	for i := range d.terms {
		t := &d.terms[i]
		if t.kind != channel || t.value == "" || t.stance == doubtful || !d.isChannel(i) {
			continue
		}
		switch at := (span{i, i + 1}); {
		case t.stance != wanted && d.isQualified(i), t.stance == avoided && d.wantsAnotherForm(&found, t), d.isPosition(i):
		case d.says(i-1, "less", "fewer", "weniger", "menos") || d.says(i-2, "moins"):
		case t.stance == avoided:
			found.avoid(t.value, at)
		default:
			level, list := d.doubtOf(at)
			if d.is(i+1, audience) {
				level = max(level, background) // "CTV viewers"
			}
			found.name(t.value, at, level, list)
		}
	}
	wanted, avoided := found.settled()
	d.stated.Channels = d.list("channels", wanted)
	d.stated.AvoidedChannels = d.list("avoided_channels", avoided)
}

// isQualified tells whether only a part of a channel is ruled out: "no true-crime podcasts".
func (d *document) isQualified(i int) bool {
	before := d.at(i - 1)
	return before.shape == word && !before.known && before.stance != wanted || d.at(i).stance == avoided && d.is(i+1, preposition) && d.at(d.skip(i+2, 1, article)).kind == place
}

// isChannel tells a channel that is bought from the same word as a verb, a product or a pastime.
func (d *document) isChannel(i int) bool {
	t, next := d.at(i), d.at(i+1)
	lead := d.skip(i-1, -1, mediaAdjective)
	sold := next.tags&mediaAdjective != 0 && t.value == "display" && d.is(i+2, boundary|mediaNoun) || next.tags&(mediaNoun|budgetWord|cpmWord|impressionWord|only) != 0 && (t.tags&weak == 0 || next.tags&ambiguous == 0)
	if !sold && (d.isProduct(lead, t.tags&(ambiguous|weak) != 0 || t.value == "podcast") || t.tags&ambiguous != 0 && d.is(i+1, audience)) || d.near(lead, -1, 3, boundary|preposition)&audience != 0 && d.is(lead, audience) && d.is(lead, filler) {
		return false
	}
	if d.is(i+1, job) && !d.says(i+1, "lead") || d.is(lead, job) && d.at(lead).capital {
		return false // "Head of Paid Social"
	}
	if t.tags&(ambiguous|weak) == 0 || sold {
		return true
	}
	if next.hyphened && next.kind != channel && d.language != german || d.says(i+1, "of") && d.at(i+2).kind != money {
		return false // "print-on-demand"
	}
	if next.text == ":" { // "Email: dana@...", but "Email: $20K"
		return d.at(i+2).kind == money || t.tags&weak == 0 && !d.at(i+2).opaque
	}
	ends := next.tags&(boundary|conjunction|preposition|copula|contrast|dismissal|negator|hedge|filler|present|modal|since|upTo|startWord) != 0 && next.tags&(article|possessive) == 0 && !d.says(i+1, "us", "me", "it", "them") ||
		next.shape != word || next.kind != plain || next.hyphened && d.language == german
	listed := d.listedWithChannel(i, -1) || d.listedWithChannel(i, 1)
	if listed || t.label&mediaNoun != 0 && t.label&audience == 0 {
		return ends || t.tags&weak == 0 && d.listedWithChannel(i, -1) && !d.is(i+1, article|possessive) && t.value == "display"
	}
	if !ends && d.language != english && t.tags&weak == 0 && d.is(lead, preposition) {
		return true
	}
	if !ends {
		return t.value == "display" && d.is(lead, boundary) && !d.is(i+1, article|possessive|filler|priceWord|total) && !d.says(i+1, "your", "every", "me")
	}
	before := d.at(d.skip(lead, -1, preposition|article))
	paid := before.kind == money || before.kind == scale || before.shape == digits && !before.taken || before.tags&(budgetWord|mediaNoun|impressionWord|cpmWord) != 0
	if t.tags&weak != 0 {
		return paid && before.tags&mediaNoun == 0 || lead < i-1 || t.stance == avoided && d.is(lead, negator|remover) && d.is(i+1, boundary) ||
			d.is(lead, boundary) && (next.kind == money || d.is(i+1, boundary) && d.at(i+2).kind == money || d.is(i+1, preposition) && d.at(d.skip(i+2, 1, article)).kind == place)
	}
	if d.is(lead, modal) || d.says(lead, "to") && before.tags&(filler|request) != 0 || d.says(lead, "a", "an", "its") || d.says(lead, "on") && !paid && !before.known && t.value == "display" && before.tags&copula != 0 {
		return false
	}
	return paid || d.at(lead).known || d.at(lead).shape != word || d.at(lead).taken || d.language != english || t.value == "display" && d.is(lead-1, boundary)
}

// isProduct tells whether what follows is the thing advertised: "promote our new podcast".
func (d *document) isProduct(lead int, likely bool) bool {
	for i := lead; lead-i < 4 && !d.is(i, boundary|preposition|conjunction|copula|filler); i-- {
		if d.is(i, possessive|article) {
			return d.is(i-1, promotion) || likely && d.is(i, possessive) && !d.is(i-2, budgetWord) && d.at(i-2).kind != scale && d.says(i-1, "for", "fur", "pour", "para", "of", "to", "de")
		}
	}
	return false
}

// listedWithChannel tells whether the neighbour in a list, on one side, is a channel too.
func (d *document) listedWithChannel(i, step int) bool {
	j := i + step
	for n := 0; n < 3 && (d.is(j, conjunction|mediaAdjective|article) || d.says(j, ",")); n++ {
		j += step
	}
	if step < 0 && d.is(j, mediaNoun) {
		j--
	}
	other := d.at(j)
	if step > 0 && other.tags&(ambiguous|weak) != 0 && d.at(j+1).shape == word && !d.at(j+1).known {
		return false // "outdoor and gaming enthusiasts"
	}
	return j != i+step && other.kind == channel && (other.tags&weak == 0 || d.at(i).tags&weak == 0 || d.at(j+2*step).kind == channel)
}

// wantsAnotherForm finds "pre-roll, not outstream", which still asks for online video.
func (d *document) wantsAnotherForm(found *tally, t *term) bool {
	return slices.ContainsFunc(found.named[asked], func(m mention) bool { return m.value == t.value && d.at(m.from).text != t.text })
}

// isPosition tells "podcast pre-roll", a place in the break, from pre-roll as online video.
func (d *document) isPosition(i int) bool {
	if text := d.at(i).text; text != "pre" && text != "preroll" && text != "prerolls" {
		return false
	}
	carries := func(j int) bool {
		t := d.at(j)
		return t.kind == channel && (t.value == "podcast" || t.value == "streaming_audio" || t.value == "ctv" || t.text == "audio")
	}
	after := d.skip(i+1, 1, mediaNoun)
	if d.is(after, conjunction) && d.at(after+1).text == "mid" {
		after = d.skip(after+2, 1, mediaNoun)
	}
	if d.says(after, "on", "in", "across") {
		after = d.skip(after+1, 1, article|mediaAdjective)
	}
	before := d.skip(i-1, -1, mediaNoun)
	if d.says(before, ":", "(") {
		before--
	} else if d.is(before, conjunction) && d.at(before-1).text == "mid" {
		before -= 2
	}
	return carries(before) || carries(after)
}
