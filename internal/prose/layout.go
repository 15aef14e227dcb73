package prose

// lineEnd gives the index of the line break that ends the line at i, or the number of terms.
func lineEnd(terms []term, i int) int {
	for i < len(terms) && terms[i].text != "\n" {
		i++
	}
	return i
}

// splitMail keeps what the sender wrote in d.terms, drops signatures and mail headers, and
// returns the earlier messages that are quoted or forwarded.
func (d *document) splitMail() (quoted []term) {
	if lineEnd(d.terms, 0) == len(d.terms) {
		return nil
	}
	const longestSignature = 14
	kept, signature, written, earlier := 0, 0, false, false
	for from, to := 0, 0; from < len(d.terms); from = to + 1 {
		to = lineEnd(d.terms, from)
		start := from
		for d.says(start, ">") {
			start++
		}
		switch {
		case start == to:
		case d.isMailHeader(start, to):
			earlier = earlier || written && start == from && !d.quotesBelow(to)
			signature = 0
			continue
		case written && (d.isSignOff(start, to) || d.closesLetter(start, to)):
			signature = longestSignature
			continue
		case written && signature == 0 && d.isNameLine(start, to) && !d.resumes(start, to):
			signature = longestSignature
			continue
		case signature > 0 && !d.resumes(start, to):
			signature--
			continue
		default:
			signature, written = 0, true
		}
		line := d.terms[start:min(to+1, len(d.terms))]
		if earlier || start > from {
			quoted = append(quoted, line...)
		} else {
			kept += copy(d.terms[kept:], line)
		}
	}
	d.terms = d.terms[:kept]
	return quoted
}

// quotesBelow tells whether the lines after a header are marked with ">", so that unmarked ones are fresh.
func (d *document) quotesBelow(end int) bool {
	return d.says(end+1, ">") || d.says(end+1, "\n") && d.says(end+2, ">")
}

func (d *document) isMailHeader(from, to int) bool {
	first := d.skip(from, 1, upTo)
	if d.says(to-1, ":") && d.says(to-2, "wrote", "ecrit", "escribio") || d.says(from, "am") && d.says(to-1, ":") && d.near(from, 1, 2*reach, 0)&mailHeader != 0 {
		return true
	}
	if d.is(first, mailHeader) && d.at(first).first != d.at(first).last {
		return true // "Forwarded message"
	}
	// "From: 2027-03-01" is a flight; a sender has no digits up front.
	dated := d.at(from+2).shape == digits || d.at(from+2).kind == month
	return d.is(from, mailHeader) && d.says(from+1, ":") && (!dated || !d.is(from, since|upTo))
}

func (d *document) isSignOff(from, to int) bool {
	if to-from == 2 && d.says(from, "-") && d.says(from+1, "-") {
		return true
	}
	next := d.skip(from, 1, signOff)
	if next == from || to-next > 3 {
		return false
	}
	for i := next; i < to; i++ { // "Thanks, Dana"
		if t := d.at(i); t.shape != mark && (!t.capital || t.known) {
			return false
		}
	}
	return true
}

// closesLetter finds a sign-off in unknown words: a short line with a comma, above a name alone.
func (d *document) closesLetter(from, to int) bool {
	if to-from > 4 || !d.says(to-1, ",") || !d.says(from-2, "\n") || d.isItem(to-2) {
		return false
	}
	end := to + 1
	for end-to <= 3 && d.at(end).capital && !d.at(end).known {
		end++
	}
	return end > to+1 && (end == len(d.terms) || d.says(end, "\n"))
}

// resumes tells whether a line after a sign-off is about the campaign again.
func (d *document) resumes(from, to int) bool {
	for i := from; i < to; i++ {
		t := d.at(i)
		if t.kind == money && t.shape == mark || t.tags&(budgetWord|cpmWord|flightWord) != 0 && d.says(i+1, ":") {
			return true
		}
	}
	return d.says(from, "ps", "pps", "pd", "nb", "brief", "rfp")
}

// markLabels gives each term the tags of the label, heading or table column that it stands under.
func (d *document) markLabels() {
	var heading tag
	var columns []tag
	for from, to := 0, 0; from < len(d.terms); from = to + 1 {
		to = lineEnd(d.terms, from)
		bullet := d.says(from, "-", ";") || d.at(from).shape == digits && d.says(from+1, ".", ")")
		if from == to {
			if columns = nil; !d.says(from-2, ":") {
				heading = 0
			}
			continue
		}
		if !bullet && (to-from > 6 && !d.says(from-2, ":") || d.says(from+1, ":") || d.says(from+2, ":")) {
			heading = 0
		}
		last := d.labelLine(span{from, to}, heading)
		if d.says(to-1, ":") {
			heading = last
		} else if d.says(from, "#") || to-from <= 2 && !bullet && heading == 0 && d.is(from, budgetWord|flightWord|remover) && d.at(to-1).shape == word && d.at(to-1).kind == plain {
			heading = d.near(from, 1, reach, 0)
		}
		columns = d.labelCells(span{from, to}, columns)
	}
}

// labelLine handles "Budget: ..." and returns the line's last label.
func (d *document) labelLine(line span, heading tag) tag {
	var label tag
	for i := line.from; i < line.to; i++ {
		t := &d.terms[i]
		switch {
		case t.text == ":" || t.text == "=" || t.text == "\t" && (d.at(i-1).shape == word || d.says(i-1, ")")):
			label = d.near(i-1, -1, 6, pause)
			if d.says(i-1, ")") { // "Budget (net):"
				label = d.near(i-2, -1, 8, 0)
			}
			if !d.is(d.skip(i-1, -1, filler|article|preposition|mediaNoun|total), remover|negator|dismissal) && !d.is(i-2, remover) {
				label &^= remover | negator | dismissal
			}
			if label&(mediaNoun|asking) == 0 && d.isStrange(i-1) || d.says(i-1, "out") {
				label |= unfamiliar
			}
			if next := d.skip(i+1, 1, boundary); next < len(d.terms) {
				d.terms[next].labelled = true
			}
		case t.tags&stop != 0:
			label = 0
		}
		t.label = label | heading
	}
	return label
}

// labelCells handles a table's row. A row with no digits that names a fact becomes the header.
func (d *document) labelCells(line span, columns []tag) []tag {
	cells, figures := 0, false
	for i := line.from; i < line.to; i++ {
		if d.says(i, "|", "\t") {
			cells++
		}
		figures = figures || d.terms[i].shape == digits
	}
	if cells == 0 {
		return nil
	}
	if columns == nil && !figures {
		header := make([]tag, 1, cells+1)
		for i := line.from; i < line.to; i++ {
			if d.says(i, "cost", "costs", "amount", "kosten", "betrag", "cout", "montant", "coste", "importe") {
				header[len(header)-1] |= budgetWord
			} else if header[len(header)-1] |= d.terms[i].tags &^ boundary; d.says(i, "|", "\t") {
				header = append(header, 0)
			}
		}
		return header
	}
	var row tag // "| Budget | 50,000 |"
	cell := 0
	for i := line.from; i < line.to; i++ {
		t := &d.terms[i]
		if d.says(i, "|", "\t") {
			cell++
			row = d.near(i-1, -1, 4, 0)
			if d.at(i-1).shape != word || d.at(i-2).shape == digits || d.at(i-3).shape == digits || len(columns) == 0 && cells > 3 {
				row = 0
			}
			continue
		}
		t.labelled = t.labelled || d.is(i-1, stop)
		if len(columns) == cells+1 && columns[cell]&(budgetWord|cpmWord|impressionWord|otherFigure|startWord|endWord|flightWord) != 0 {
			t.label = columns[cell] | row&(total|otherFigure)
		} else {
			t.label |= row &^ (negator | remover | dismissal)
		}
	}
	return columns
}

// rowOf gives the first cell of the table's row that term i is a cell of, or the label that opens
// its line. It gives nothing for running text.
func (d *document) rowOf(i int) span {
	if !d.says(i-1, "|", "\t", ":") {
		return span{}
	}
	from := i
	for ; from > 0 && !d.says(from-1, "\n"); from-- {
		if i-from > 3*reach || d.says(from-1, ".", ";") || d.says(i-1, ":") && d.at(from-1).shape == digits {
			return span{}
		}
	}
	if d.says(i-1, "|") && !d.says(from, "|") && from == 0 && !d.says(i-1, "\t") {
		return span{} // "Q3 | CTV | $300k" is no table
	}
	from = d.skip(from, 1, boundary|upTo)
	to := from
	for to < i && !d.says(to, "|", "\t", ":") {
		to++
	}
	if to == from {
		return span{}
	}
	return span{from, to}
}

// isNameLine finds a signature that has no sign-off: a person's name, with a job or an address close by.
func (d *document) isNameLine(from, to int) bool {
	if d.says(from, "-") && to-from == 2 && d.at(from+1).glued {
		return d.at(from+1).capital && !d.at(from+1).known // "-Ben"
	}
	end := from
	for t := d.at(end); end < to && t.capital && !t.upper && (!t.known || t.kind == place); t = d.at(end) {
		end++
	}
	if end-from < 2 || end-from > 3 || !d.says(end, "\n", ",", "|", "-") && end != to {
		return false
	}
	for i := end; i-end < reach && i < len(d.terms); i++ {
		if d.is(i, job) || d.at(i).opaque {
			return true
		}
	}
	return false
}
