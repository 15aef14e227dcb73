package screen

// buyerPlace is where a finding points when a sentence repeats a name from the buyer's text.
const buyerPlace = "buyer's text"

// dropEchoes drops the sentences that repeat a name or an id from the buyer's text. It never looks
// at the secrets: it indexes whatever in the wording could be one, and scans the buyer's text for
// that as the terms check would, but in any case. So the buyer learns nothing from a drop.
func (p *pass) dropEchoes() {
	var names *echoIndex
	for _, l := range p.layers {
		if l.call.BuyerText == "" {
			continue
		}
		if names == nil {
			names = p.possibleNames()
		}
		if len(names.terms) == 0 {
			return
		}
		sc := scanner{index: &names.termIndex, caseless: true, found: func(h hit) {
			for _, s := range names.sentences[h.term.key] {
				p.drop(s, buyerPlace)
			}
			delete(names.sentences, h.term.key)
		}}
		buyer := l.buyerText()
		sc.scan(buyer.tokens)
		sc.undisguised = true
		eachUndisguised(buyer, sc.scan)
	}
}

type echoIndex struct {
	termIndex
	sentences map[string][]*sentence
}

func (p *pass) possibleNames() *echoIndex {
	names := &echoIndex{sentences: map[string][]*sentence{}}
	for i := range p.sentences {
		s := &p.sentences[i]
		add := func(tokens []token) {
			key := keyOf(tokens)
			at := span{tokens[0].start, tokens[len(tokens)-1].end}
			if len(key) > 1 && !p.layers[0].publicWords[key] && !p.permitsKey(key) && !p.isPermitted(s, at) {
				names.add(term{key: key})
				names.sentences[key] = append(names.sentences[key], s)
			}
		}
		p.eachPossibleName(s, add)
	}
	return names
}

func (p *pass) eachPossibleName(s *sentence, add func([]token)) {
	sayable := p.layers[0].sayable.stems
	rare := func(t *token) bool { return t.kind == letters && !t.word.everyday && !sayable[t.word.stem] }
	for _, c := range s.splitChunks() {
		text := s.text[c.start:c.end]
		if t := &c.tokens[0]; len(c.tokens) > 1 && t.kind == letters && (t.odd || c.tokens[1].odd || isLeetSymbol(c.tokens, 1)) && !commonplace().MatchString(text) {
			add(c.tokens)
			if plain := undoLeet(c.tokens); plain != nil {
				add(plain)
			}
		}
	}
	spelled := 0
	for i := range s.tokens {
		t, next := &s.tokens[i], i+1
		if s.at(next).text == "-" {
			next++
		}
		switch {
		case t.kind == ideograph && s.at(i+1).kind == ideograph && s.at(i+2).kind == ideograph:
			add(s.tokens[i : i+3])
		case t.kind != letters || t.word.code || t.word.grammar:
		case !t.word.ordinary, t.capital && (!t.opening || rare(t)):
			add(s.tokens[i : i+1])
		}
		if following := s.at(next); following.kind == letters && !t.word.grammar && !following.word.grammar &&
			t.kind == letters && (rare(t) || rare(following)) {
			add(s.tokens[i : next+1])
		}
		// Letters spelled out one by one make a name too.
		switch {
		case len(t.text) > 1:
			spelled = i + 1
		case t.kind != symbol && i-spelled >= 2 && i-spelled < 2*shortestSpelling:
			add(s.tokens[spelled : i+1])
		}
	}
}
