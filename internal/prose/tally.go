package prose

import "slices"

// A tally gathers the items of one list fact, each with the first words that named it.
type tally struct {
	wanted, avoided, recalled []mention
}

type mention struct {
	value string
	span
}

func note(list []mention, value string, s span) []mention {
	if slices.ContainsFunc(list, func(m mention) bool { return m.value == value }) {
		return list
	}
	return append(list, mention{value, s})
}

// list cites mentions as a fact's sources and returns their values, sorted.
func (d *document) list(fact string, mentions []mention) []string {
	var values []string
	for _, m := range mentions {
		values = append(values, m.value)
		d.cite(fact, m.value, m.span)
	}
	slices.Sort(values)
	return values
}

// settled drops what the text both names and rules out, unless it is asked for again afterwards.
func (t *tally) settled() (wanted, avoided []mention) {
	ruledOut := func(m mention) bool {
		return slices.ContainsFunc(t.avoided, func(a mention) bool { return a.value == m.value && a.from > m.from })
	}
	wanted = filter(t.wanted, func(m mention) bool { return !ruledOut(m) })
	avoided = filter(t.avoided, func(a mention) bool {
		return !slices.ContainsFunc(wanted, func(m mention) bool { return m.value == a.value })
	})
	if len(wanted) == 0 {
		wanted = filter(t.recalled, func(m mention) bool {
			return !slices.ContainsFunc(avoided, func(a mention) bool { return a.value == m.value })
		})
	}
	return wanted, avoided
}
