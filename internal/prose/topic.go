package prose

import (
	"maps"
	"slices"
	"strings"

	"github.com/demur-go/demur/internal/facts"
)

// topicIndex is a trie of the rulebook's phrases, so a match costs the same however many there are.
type topicIndex struct {
	root  phraseNode
	words map[string]bool // every word of every phrase
}

type phraseNode struct {
	next           map[string]*phraseNode
	topics, unless []string
}

func newTopicIndex(topics map[string]facts.Topic) *topicIndex {
	index := &topicIndex{words: map[string]bool{}}
	for _, name := range slices.Sorted(maps.Keys(topics)) {
		for _, phrase := range topics[name].Phrases {
			index.add(phrase, func(n *phraseNode) { n.topics = appendOnce(n.topics, name) })
		}
		for _, phrase := range topics[name].Unless {
			index.add(phrase, func(n *phraseNode) { n.unless = appendOnce(n.unless, name) })
		}
	}
	return index
}

func appendOnce(names []string, name string) []string {
	if len(names) > 0 && names[len(names)-1] == name {
		return names
	}
	return append(names, name)
}

// add files a phrase as written, as one word ("sportsbetting"), with its plurals in the singular,
// and with its umlauts spelled out. A lone plural stays one: "spirits" is not "spirit".
func (x *topicIndex) add(phrase string, mark func(*phraseNode)) {
	if spelled := umlauts.Replace(phrase); spelled != phrase {
		x.add(spelled, mark)
	}
	var words, singulars []string
	for _, t := range tokenize(phrase, nil) {
		if t.text != "-" {
			words, singulars = append(words, sameWord(t.text)), append(singulars, singular(sameWord(t.text)))
		}
	}
	forms := [][]string{words}
	if len(words) > 1 {
		forms = append(forms, singulars, []string{strings.Join(words, "")})
	}
	for _, form := range forms {
		node := &x.root
		for _, w := range form {
			if node.next[w] == nil {
				if node.next == nil {
					node.next = map[string]*phraseNode{}
				}
				node.next[w] = new(phraseNode)
			}
			node, x.words[w] = node.next[w], true
		}
		mark(node)
	}
}

var umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "Ä", "Ae", "Ö", "Oe", "Ü", "Ue")

func sameWord(w string) string {
	if w == "&" {
		return "and"
	}
	return w
}

// A hit is a phrase of a topic, found from one token to another.
type hit struct {
	topic       string
	first, last int32
}

// topicSearch is the state of one search through a document.
type topicSearch struct {
	*document
	index   *topicIndex
	hits    []hit
	excused map[string][]hit // matches of `unless`, in the order of their first tokens
}

// readTopics finds the rulebook's topics, but for those negated, excused by `unless`, or in a title.
// It returns those that were negated.
func (d *document) readTopics() (negated []string) {
	s := topicSearch{document: d, index: d.reader.topics}
	if len(s.index.words) == 0 {
		return nil
	}
	found, refused := map[string]bool{}, map[string]bool{}
	for i := range d.terms {
		for first := d.terms[i].first; first <= d.terms[i].last; first++ {
			s.walk(&s.index.root, first, first)
		}
	}
	at := 0
	for _, h := range s.hits {
		for d.terms[at].last < h.first {
			at++
		}
		switch {
		case found[h.topic] || s.isExcused(h) || d.isTitle(at) || d.isOtherSense(at, h):
		case d.terms[at].stance != wanted || d.isNegatedAtEnd(at, h):
			refused[h.topic] = true
		default:
			found[h.topic] = true
			d.citeBytes("topics", h.topic, d.tokens[h.first].start, d.tokens[h.last].end)
		}
	}
	d.stated.Topics = slices.Sorted(maps.Keys(found))
	return slices.Collect(maps.Keys(refused))
}

// walk follows the trie from a node with token i, in each of that token's forms.
func (s *topicSearch) walk(node *phraseNode, first, i int32) {
	if node.next == nil || int(i) >= len(s.tokens) {
		return
	}
	t := &s.tokens[i]
	if i > first && (t.text == "-" && t.glued || t.text == "\n" && int(i+1) < len(s.tokens) && s.tokens[i+1].shape == word && !s.tokens[i+1].capital) {
		if s.tokens[i-1].shape != mark {
			s.walk(node, first, i+1)
		}
		return
	}
	var buffer [4]string
	for _, form := range s.index.forms(buffer[:0], sameWord(t.text), s.language) {
		s.arrive(node.next[form], first, i)
	}
	if int(i+1) < len(s.tokens) && s.tokens[i+1].hyphened { // "sports-book"
		for _, form := range s.index.forms(buffer[:0], t.text+s.tokens[i+1].text, s.language) {
			s.arrive(node.next[form], first, i+1)
		}
	}
}

func (s *topicSearch) arrive(node *phraseNode, first, last int32) {
	if node == nil {
		return
	}
	for _, topic := range node.topics {
		s.hits = append(s.hits, hit{topic, first, last})
	}
	for _, topic := range node.unless {
		if s.excused == nil {
			s.excused = map[string][]hit{}
		}
		// Each entry carries the furthest end so far, so one look-up settles a hit.
		h, earlier := hit{topic, first, last}, s.excused[topic]
		if len(earlier) > 0 {
			h.last = max(last, earlier[len(earlier)-1].last)
		}
		s.excused[topic] = append(earlier, h)
	}
	s.walk(node, first, last+1)
}

// isExcused tells whether a hit overlaps one of its topic's `unless` phrases.
func (s *topicSearch) isExcused(h hit) bool {
	excuses := s.excused[h.topic]
	for len(excuses) > 1 && excuses[1].first <= h.first {
		excuses = excuses[1:]
	}
	if len(excuses) == 0 {
		return false
	}
	s.excused[h.topic] = excuses
	return excuses[0].first <= h.last && excuses[0].last >= h.first || len(excuses) > 1 && excuses[1].first <= h.last
}

// isNegatedAtEnd finds "sports betting-free", where the negation touches only the last word.
func (d *document) isNegatedAtEnd(at int, h hit) bool {
	for at+1 < len(d.terms) && d.terms[at].last < h.last {
		at++
	}
	return d.terms[at].stance == avoided
}

// isTitle tells whether term i is in the name of a work: "the film Casino Royale".
func (d *document) isTitle(i int) bool {
	if !d.at(i).capital || d.shouting || d.language == german && !d.is(i-1, title) {
		return false
	}
	from, to := i, i
	for i-from < 4 && d.at(from-1).capital && !d.is(from-1, title) {
		from--
	}
	for to-i < 4 && d.at(to+1).capital {
		to++
	}
	if d.says(from-1, ",", ":") && d.is(from-2, title) && to > from {
		return true
	}
	return d.is(from-1, title) || to > from && (d.is(to+1, title) || d.says(to+1, ",") && d.is(to+2, article) && d.is(to+3, title))
}

// isOtherSense knows the one word that rulebooks often list and briefs mostly use otherwise:
// "exclusive" is about the deal only when it describes media, a sponsor or the buyer.
func (d *document) isOtherSense(i int, h hit) bool {
	t := &d.tokens[h.first]
	if h.first != h.last || !strings.HasPrefix(t.text, "exclusi") && !strings.HasPrefix(t.text, "exklusiv") || strings.Contains(t.text, "vit") || strings.Contains(t.text, "vidad") {
		return false
	}
	if d.at(i).first != d.at(i).last || d.says(i-1, "mutually", "tax", "vat") || t.hyphened && !d.says(i-1, "category") {
		return true
	}
	if d.language == french || d.language == spanish {
		return !d.is(i-1, mediaNoun|copula|preposition) && d.at(i-1).kind != channel
	}
	for j := i + 1; j-i <= 4 && !d.is(j, boundary|preposition|conjunction|contrast|filler); j++ {
		if d.is(j, mediaNoun) && !d.is(j, ambiguous) || d.at(j).kind == channel && d.at(j+1).known && !d.is(j+1, title) || d.says(j, "deal", "rights", "category", "partner", "partnership", "advertiser", "basis", "presence", "position", "access", "ownership", "terms") {
			return false
		}
	}
	return d.at(i+1).shape == word && !d.is(i+1, preposition|conjunction|contrast|filler)
}
