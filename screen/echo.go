package screen

import (
	"strings"
	"unicode"
)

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
	add := func(tokens []token) {
		key, first, last := keyOf(tokens), &tokens[0], &tokens[len(tokens)-1]
		s, end := &p.sentences[first.sentence], &p.sentences[last.sentence]
		if len(key) < 2 || p.layers[0].publicWords[key] || p.permitsKey(key) || s == end && p.isPermitted(s, span{first.start, last.end}) {
			return
		}
		names.add(term{key: key})
		names.sentences[key] = append(names.sentences[key], s, end)
	}
	for i := range p.sentences {
		eachPossibleID(&p.sentences[i], add)
	}
	p.eachPossibleName(add)
	return names
}

func eachPossibleID(s *sentence, add func([]token)) {
	for _, c := range s.splitChunks() {
		t := &c.tokens[0]
		if len(c.tokens) == 1 || t.kind != letters || !t.odd && !c.tokens[1].odd && !isLeetSymbol(c.tokens, 1) {
			continue
		}
		if !commonplace().MatchString(s.text[c.start:c.end]) {
			add(c.tokens)
			if plain := undoLeet(c.tokens); plain != nil {
				add(plain)
			}
		}
	}
}

// eachPossibleName yields the coined and the capitalised words, the pairs of words that are not
// both everyday ones, and letters spelled out one by one.
func (p *pass) eachPossibleName(add func([]token)) {
	sayable := p.layers[0].sayable.stems
	rare := func(t *token) bool {
		if t.kind == ideograph {
			return !strings.ContainsFunc(t.text, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) })
		}
		return t.kind == letters && !t.word.everyday && !germanTradeNouns[t.text] && !sayable[t.word.stem]
	}
	previous, spelled := -1, 0
	for i := range p.tokens {
		t := &p.tokens[i]
		if t.kind == symbol {
			continue
		}
		if t.kind == letters && !t.word.code && !t.word.grammar && !germanTradeNouns[t.text] && (!t.word.ordinary || t.capital && (!t.opening || rare(t))) {
			add(p.tokens[i : i+1])
		}
		if previous >= 0 {
			before := &p.tokens[previous]
			isPair := rare(before) || rare(t)
			switch {
			case t.kind == ideograph || before.kind == ideograph:
				isPair = rare(before) && rare(t)
			case before.sentence != t.sentence:
				// A name may be broken anywhere, so its halves can look like anything but a fresh start.
				isPair = isPair && !t.word.grammar || !t.capital
			default:
				isPair = isPair && !before.word.grammar && !t.word.grammar
			}
			if isPair {
				add(p.tokens[previous : i+1])
			}
		}
		if previous = i; len(t.text) > 1 || t.kind != letters {
			spelled = i + 1
		} else if i-spelled >= 2 && i-spelled < 2*shortestSpelling && p.tokens[spelled].text != "'" {
			add(p.tokens[spelled : i+1])
		}
	}
}
