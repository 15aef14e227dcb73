package screen

import (
	_ "embed"
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/aaaton/golem/v4/dicts/en"
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

type wordSet map[string]bool

// newWordSet reads words parted by white space. A line that starts with "# " is a comment.
func newWordSet(list string) wordSet {
	set := wordSet{}
	for line := range strings.Lines(list) {
		if !strings.HasPrefix(line, "# ") {
			for word := range strings.FieldsSeq(line) {
				set[word] = true
			}
		}
	}
	return set
}

var (
	//go:embed words/grammar.txt
	grammarList string
	//go:embed words/codes.txt
	codeList string
	//go:embed words/everyday.txt
	everydayList string
)

// word is what the word lists say of a word in lower case.
type word struct {
	text, stem string
	// grammar: it carries no content of its own.
	grammar bool
	// code: it names a channel, country, currency, month or the like, and is never a secret alone.
	code bool
	// everyday: any seller's wording may need it. Grammar words and codes are everyday words.
	everyday bool
	// ordinary: it is in some word list.
	ordinary bool
	// number: it spells a number.
	number bool
}

var noWord = &word{}

type lexicon struct {
	grammar, codes, everyday wordSet
	// lemmas maps each form in the English dictionary to its headword.
	lemmas map[string]string
}

var loadLexicon = sync.OnceValue(func() *lexicon {
	l := &lexicon{grammar: newWordSet(grammarList), codes: newWordSet(codeList), everyday: newWordSet(everydayList)}
	dictionary, err := en.New().GetResource()
	if err != nil {
		panic("screen: the compiled-in English dictionary is corrupt: " + err.Error())
	}
	l.lemmas = make(map[string]string, len(dictionary)/9)
	for line := range strings.SplitSeq(string(dictionary), "\n") {
		lemma, forms, _ := strings.Cut(line, "\t")
		if _, listed := l.lemmas[lemma]; !listed {
			l.lemmas[lemma] = lemma
		}
		for form := range strings.SplitSeq(forms, "\t") {
			l.lemmas[form] = lemma
		}
	}
	return l
})

// longestWord is longer than any word of the lists.
const longestWord = 40

var (
	recentWords [1 << 13]atomic.Pointer[word]
	wordSeed    = maphash.MakeSeed()
)

// lookUp keeps recent words in a table of fixed size, as stemming costs more than all else.
func lookUp(text string) *word {
	if len(text) > longestWord {
		return &word{text: text, stem: text}
	}
	slot := &recentWords[maphash.String(wordSeed, text)%uint64(len(recentWords))]
	if w := slot.Load(); w != nil && w.text == text {
		return w
	}
	w := loadLexicon().describe(strings.Clone(text))
	slot.Store(w)
	return w
}

func (l *lexicon) describe(text string) *word {
	w := &word{text: text, grammar: l.grammar[text], code: l.codes[text]}
	lemma, isEnglish := l.lemmas[text]
	if base, found := strings.CutSuffix(text, "ly"); found && !isEnglish && len(base) > 3 {
		// The dictionary lists only words that inflect, and so lacks the adverbs.
		lemma, isEnglish = text, l.lemmas[base] != ""
	}
	if isEnglish {
		env := snowballstem.NewEnv(lemma)
		english.Stem(env)
		w.stem = env.Current()
	} else {
		w.stem, lemma = trimEnding(text), strings.TrimSuffix(text, "s")
	}
	_, w.number = spelledNumber(text)
	w.everyday = w.grammar || w.code || w.number || l.everyday[text] || l.everyday[lemma] || l.everyday[w.stem] && len(w.stem) > 5
	w.ordinary = isEnglish || w.everyday
	return w
}

// trimEnding stems a word that is not English, well enough for German, French and Spanish.
func trimEnding(text string) string {
	for _, ending := range []string{"ing", "ees", "en", "er", "es", "em", "ed", "ee", "os", "as", "e", "s", "a", "o", "t"} {
		if stem, found := strings.CutSuffix(text, ending); found && len(stem) >= 4 {
			return stem
		}
	}
	return text
}
