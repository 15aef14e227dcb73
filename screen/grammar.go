package screen

import "strings"

// class is a set of kinds of token.
type class uint8

const (
	contentWord class = 1 << iota
	knownWord
	bareVerb
	pastVerb
	adverb
	sellerName
	punctuation
)

var classNames = map[string]class{
	"@word": contentWord, "@known": knownWord, "@verb": bareVerb, "@past": pastVerb, "@adverb": adverb, "@seller": sellerName, "@end": punctuation,
}

func (t *token) is(c class) bool { return t.class&c != 0 }

var (
	adverbs      = newWordSet(`also always then still soon now just therefore again first both all even indeed instead thus hereby however ever`)
	grammarVerbs = newWordSet(`be do have`)
)

// classify says what a word can be. Many can be a noun as well.
func (l *lexicon) classify(text, lemma string) (c class) {
	isContent := !l.grammar[text]
	if isContent {
		c |= contentWord
	}
	if (isContent || grammarVerbs[text]) && l.isVerb(text) {
		c |= bareVerb
	} else if adverbs[text] || strings.HasSuffix(text, "ly") && !l.codes[text] {
		c |= adverb
	}
	if isContent && lemma != text && !strings.HasSuffix(text, "s") && !strings.HasSuffix(text, "ing") && l.isVerb(lemma) {
		c |= pastVerb
	}
	return c
}

var (
	clauseBreaks = newWordSet(`, ; : ( ) but however though although aber sondern jedoch doch mais cependant pero sino aunque`)
	clauseLeads  = newWordSet(`please and then so just now kindly simply also bitte und et puis veuillez y favor " ' [ * • >`)
)

// prepare notes on a token what patterns ask of it again and again.
func (t *token) prepare() {
	t.file, t.lastPair = fileUnder(t.text), lastPair(t.text)
	if t.kind != symbol {
		t.class, t.breaks, t.leads = t.word.class, t.word.breaks, t.word.leads
		return
	}
	isDash := t.text == "-" && t.spaced
	t.breaks, t.leads = isDash || clauseBreaks[t.text], clauseLeads[t.text]
	if isDash || t.text != "'" && t.text != "-" {
		t.class = punctuation
	}
}

func (s *sentence) breaksClause(i int) bool { return s.at(i).breaks }

func (s *sentence) opensClause(i int) bool {
	return s.at(i).opening || s.breaksClause(i-1) || s.at(i-1).leads
}
