package screen

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// phrases is a set of patterns over tokens, one a line, in lower case and without accents. Each
// step of a pattern is one of:
//
//	a|b|c*   a token that is a or b, or begins with c
//	a|b?     the same, or nothing
//	!a|b     no token is taken, but the next must not be a or b
//	~3       up to three tokens of any kind, within the clause
//	^        (first) the start of a clause
//	$NAME    the alternatives of an earlier line "$NAME = a|b"
//
// Patterns are filed under the start of their first word, so that a sentence tries few of them.
// Regular expressions for the same would cost more than all the other checks together.
type phrases [1024][]*pattern

type pattern struct {
	opensClause bool
	steps       []step
}

type step struct {
	words, prefixes   []string
	gap               int
	optional, negated bool
}

// fileUnder hashes a word's first four letters, so a pattern cannot open with a shorter prefix.
func fileUnder(word string) uint32 {
	var hash uint32
	for i := range min(len(word), 4) {
		hash = hash<<8 | uint32(word[i])
	}
	return hash * 0x9E3779B1 >> 22
}

func newPhrases(source string) func() *phrases {
	return sync.OnceValue(func() *phrases {
		set, names := &phrases{}, map[string]string{}
		for line := range strings.Lines(source) {
			fields := strings.Fields(line)
			switch {
			case len(fields) == 0 || fields[0] == "#":
			case len(fields) > 2 && fields[0][0] == '$' && fields[1] == "=":
				names[fields[0]] += "|" + strings.Join(fields[2:], "|")
			default:
				set.add(fields, names)
			}
		}
		return set
	})
}

func (set *phrases) add(fields []string, names map[string]string) {
	p := &pattern{}
	if fields[0] == "^" {
		p.opensClause, fields = true, fields[1:]
	}
	for _, field := range fields {
		p.steps = append(p.steps, parseStep(field, names))
	}
	for _, word := range slices.Concat(p.steps[0].words, p.steps[0].prefixes) {
		if file := &set[fileUnder(word)]; !slices.Contains(*file, p) {
			*file = append(*file, p)
		}
	}
}

func parseStep(field string, names map[string]string) step {
	var s step
	if gap, err := strconv.Atoi(field[1:]); field[0] == '~' && err == nil {
		return step{gap: gap}
	}
	field, s.negated = strings.CutPrefix(field, "!")
	field, s.optional = strings.CutSuffix(field, "?")
	for choice := range strings.SplitSeq(field, "|") {
		if named, ok := names[choice]; ok {
			choice = named[1:]
		}
		for word := range strings.SplitSeq(choice, "|") {
			if prefix, found := strings.CutSuffix(word, "*"); found && prefix != "" {
				s.prefixes = append(s.prefixes, prefix)
			} else {
				s.words = append(s.words, word)
			}
		}
	}
	return s
}

func (s *step) takes(word string) bool {
	return slices.Contains(s.words, word) || slices.ContainsFunc(s.prefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
}

// occurIn reports whether a pattern matches some tokens, from first up to end, that excused does
// not let off.
func (set *phrases) occurIn(s *sentence, excused func(s *sentence, first, end int) bool) bool {
	for i := range s.tokens {
		for _, p := range set[fileUnder(s.tokens[i].text)] {
			if p.opensClause && !s.opensClause(i) {
				continue
			}
			if end, ok := matchSteps(s, i, p.steps); ok && (excused == nil || !excused(s, i, end)) {
				return true
			}
		}
	}
	return false
}

func matchSteps(s *sentence, i int, steps []step) (end int, ok bool) {
	if len(steps) == 0 {
		return i, true
	}
	next, rest := &steps[0], steps[1:]
	if next.gap > 0 {
		for j := i; j <= i+next.gap && j <= len(s.tokens); j++ {
			if end, ok := matchSteps(s, j, rest); ok {
				return end, true
			}
			if s.breaksClause(j) {
				break
			}
		}
		return 0, false
	}
	taken := next.takes(s.at(i).text)
	if taken && !next.negated {
		// Hyphens and apostrophes only join words: "rule-engine", "we'll".
		after := i + 1
		if joiner := s.at(after); (joiner.text == "-" || joiner.text == "'") && !joiner.spaced && !s.at(after+1).spaced {
			after++
		}
		if end, ok := matchSteps(s, after, rest); ok {
			return end, true
		}
	}
	if next.optional || next.negated && !taken {
		return matchSteps(s, i, rest)
	}
	return 0, false
}

var (
	clauseBreaks = newWordSet(`, ; : ( ) but however though although aber sondern jedoch doch mais cependant pero sino aunque`)
	clauseLeads  = newWordSet(`please and then so just now kindly simply also bitte und et puis veuillez y favor " ' [ * • >`)
)

func (s *sentence) breaksClause(i int) bool {
	t := s.at(i)
	return clauseBreaks[t.text] || t.text == "-" && t.spaced
}

func (s *sentence) opensClause(i int) bool {
	return s.at(i).opening || s.breaksClause(i-1) || clauseLeads[s.at(i-1).text]
}
