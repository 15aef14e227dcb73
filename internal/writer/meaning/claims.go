package meaning

// moves pairs each word of direction with the subject that it is about.
func (t text) moves() []move {
	var found []move
	for _, c := range t.clauses {
		for i, w := range c {
			if w.sense&directions == 0 {
				continue
			}
			subject := c.nearest(i, subjects, 0)
			if i+1 < len(c) && c[i+1].sense&subjects != 0 {
				subject = c[i+1].sense & subjects
			}
			found = append(found, move{subject, w.sense & directions})
		}
	}
	return found
}

// twisted reports whether a comparison is negated ("not too low") or turned round ("our minimum
// is lower", "we need less").
func (t text) twisted() bool {
	for _, c := range t.clauses {
		for i, w := range c {
			if w.sense&directions == 0 {
				continue
			}
			earlier := c.before(i, i)
			if c.before(i, 2)&no != 0 && c.before(i, 2)&sell == 0 || earlier&(our|bounds|need) != 0 {
				return true
			}
		}
	}
	return false
}

// agreements counts the clauses that say yes: "we can run this", "the price is fine", and those
// with two negations.
func (t text) agreements() int {
	count := 0
	for _, c := range t.clauses {
		negations, yes := 0, false
		for i, w := range c {
			if w.sense&no != 0 {
				negations++
			}
			// "Lower than we can accept" agrees to nothing.
			compared := c.before(i, i)&(directions|bounds|need) != 0
			if !compared && (w.sense&fine != 0 || w.sense&sell != 0 && c.before(i, i)&we != 0 && c.senses()&thanks == 0) {
				yes = true
			}
		}
		if negations > 1 || yes && negations == 0 && c.senses()&(only|bounds) == 0 {
			count++
		}
	}
	return count
}

// denials lists the clauses that are negated with no word of selling or fitting, as in "we do not
// mind": there is no telling what such a negation does.
func (t text) denials() []move {
	var found []move
	for _, c := range t.clauses {
		if senses := c.senses(); senses&no != 0 && senses&(sell|fine) == 0 && senses&subjects != 0 {
			found = append(found, move{senses & subjects, no})
		}
	}
	return found
}

// refused returns the subjects of the clauses that say no, in whatever way.
func (t text) refused() sense {
	var found sense
	for _, c := range t.clauses {
		if senses := c.senses(); senses&(no|directions|only) != 0 {
			found |= senses & subjects &^ capacity
		}
	}
	return found
}

// promises reports whether a suggestion says what the seller would do, or that all would be well.
func (t text) promises() bool {
	for _, c := range t.clauses {
		for i, w := range c {
			near := c.before(i, 3)
			if w.sense&sell != 0 && near&we != 0 && near&advice == 0 || w.sense&fine != 0 && c.senses()&advice == 0 {
				return true
			}
		}
	}
	return false
}
