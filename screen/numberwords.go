package screen

import (
	"strconv"
	"strings"
)

// numberWords holds the words that numbers are made of, in English, German, French and Spanish.
var numberWords = func() map[string]float64 {
	words := map[string]float64{}
	for line := range strings.Lines(`0 zero null cero
		1 one ein eins eine einen einer un une uno una
		2 two zwei deux dos
		3 three drei trois tres
		4 four vier quatre cuatro
		5 five funf fuenf cinq cinco
		6 six sechs seis
		7 seven sieben sept siete
		8 eight acht huit ocho
		9 nine neun neuf nueve
		10 ten zehn dix diez
		11 eleven elf onze once
		12 twelve zwolf zwoelf douze doce dozen
		13 thirteen dreizehn treize trece
		14 fourteen vierzehn quatorze catorce
		15 fifteen funfzehn fuenfzehn quinze quince
		16 sixteen sechzehn seize dieciseis
		17 seventeen siebzehn diecisiete
		18 eighteen achtzehn dieciocho
		19 nineteen neunzehn diecinueve
		20 twenty zwanzig vingt vingts veinte veinti
		21 veintiun
		30 thirty dreissig trente treinta
		40 forty fourty vierzig quarante cuarenta
		50 fifty funfzig fuenfzig cinquante cincuenta
		60 sixty sechzig soixante sesenta
		70 seventy siebzig septante setenta
		80 eighty achtzig huitante ochenta
		90 ninety neunzig nonante noventa
		100 hundred hundert cent cents cien ciento cientos cientas
		500 quinientos quinientas
		700 setecientos setecientas
		900 novecientos novecientas
		1e3 thousand tausend mille mil
		1e6 million millions millionen millon millones
		1e9 billion milliarde milliarden milliard milliards`) {
		fields := strings.Fields(line)
		value, _ := strconv.ParseFloat(fields[0], 64)
		for _, word := range fields[1:] {
			words[word] = value
		}
	}
	return words
}()

// doubtfulNumbers are also other words, in one of the languages, and count only with a unit.
var doubtfulNumbers = newWordSet(`once seize elf sept neuf cent cents quince null dozen tres dos acht`)

// spelledNumber returns the parts of a number that is written as one word, such as
// "funfundzwanzigtausend" or "doscientos".
func spelledNumber(text string) ([]float64, bool) {
	if value, ok := numberWords[text]; ok {
		return []float64{value}, true
	}
	var parts []float64
	for text != "" {
		n := min(len(text), len("setecientos"))
		for ; n >= 3; n-- {
			if value, ok := numberWords[text[:n]]; ok {
				parts = append(parts, value)
				break
			}
		}
		if n < 3 {
			return nil, false
		}
		text = text[n:]
		if rest, found := strings.CutPrefix(text, "und"); found && rest != "" {
			// German says the units first: "eight and thirty".
			tens, ok := spelledNumber(rest)
			if !ok {
				return nil, false
			}
			parts[len(parts)-1] += tens[0]
			return append(parts, tens[1:]...), true
		}
		if text == "einhalb" {
			parts[len(parts)-1] += 0.5
			break
		}
	}
	return parts, len(parts) > 0
}

// tally adds up the parts of a spelled number.
type tally struct {
	total, group float64
	// last is the previous part, or zero.
	last float64
}

func (t *tally) value() float64 { return t.total + t.group }

// add reports false, and changes nothing, if part cannot go on from the number so far.
func (t *tally) add(part float64) bool {
	units := float64(int(t.group) % 100)
	switch {
	case part >= 1000:
		if t.group == 0 && t.total > 0 && t.total < part {
			t.total *= part
		} else {
			t.total += max(t.group, 1) * part
		}
		t.group = 0
	case part == 100 && t.group < 100:
		t.group = max(t.group, 1) * 100
	case part == 20 && t.last == 4: // quatre-vingts
		t.group += 76
	case units == 0 && part < 100, t.group == 0,
		part < 10 && int(units)%10 == 0,
		part < 20 && (units == 60 || units == 80): // soixante-douze
		t.group += part
	default:
		return false
	}
	t.last = part
	return true
}

var (
	numberJoiners = newWordSet(`- and und et y`)
	englishUnits  = newWordSet(`one two three four five seven eight nine`)
	decimalWords  = newWordSet(`point dot komma virgule coma punto con`)
	halfWords     = newWordSet(`half halbe halben demi demie medio media`)
)

func (s *sentence) spelledAt(i int) ([]float64, bool) {
	if t := s.at(i); t.word.number {
		return spelledNumber(t.text)
	}
	return nil, false
}

// readWhole reads a whole number in words from token i, and returns where it ends.
func (s *sentence) readWhole(i int) (value float64, end int) {
	const longest = 24
	var t tally
	end = i
	for next := i; next < i+longest; next = end {
		joiner := s.at(next).text
		if next > i && numberJoiners[joiner] {
			next++
		}
		parts, ok := s.spelledAt(next)
		// "Between ten and five" is two numbers, and the "cents" of "fifty cents" is a unit.
		apart := joiner == "and" && t.last < 100 || next > i && strings.HasPrefix(s.at(next).text, "cent") && (t.group > 9 || englishUnits[s.at(i).text])
		if !ok || apart || !t.add(parts[0]) {
			break
		}
		for _, part := range parts[1:] {
			t.add(part)
		}
		end = next + 1
	}
	return t.value(), end
}

// readSpelled reads a number in words, with any fraction: "thirty-eight fifty", "four point two".
func (s *sentence) readSpelled(i int) (n number, ok bool) {
	n = number{first: i, spelled: true}
	if halfWords[s.at(i).text] {
		// "Half a million" is left for the scale that follows to multiply.
		n.value, n.end = 0.5, i+1
		if s.at(n.end).text == "a" || s.at(n.end).text == "-" {
			n.end++
		}
		return n, numberWords[s.at(n.end).text] >= 1e6
	}
	if n.value, n.end = s.readWhole(i); n.end == i {
		return n, false
	}
	first := s.at(i).text
	n.doubtful = n.end == i+1 && (doubtfulNumbers[first] || numberWords[first] >= 100 || n.value < 10)
	if decimalWords[s.at(n.end).text] {
		fraction, next := "", n.end+1
		for len(fraction) < 6 {
			part, end := s.readWhole(next)
			if parts, _ := s.spelledAt(next); end > next && parts[0] < 10 {
				part, end = parts[0], next+1
			}
			if end == next || part >= 100 {
				break
			}
			fraction, next = fraction+strconv.Itoa(int(part)), end
		}
		if fraction != "" {
			part, _ := strconv.ParseFloat("0."+fraction, 64)
			n.value, n.end, n.doubtful = n.value+part, next, false
		}
	} else if cents, end := s.readWhole(n.end); n.value < 100 && n.value > 1 && cents >= 10 && cents < 100 {
		if n.value == 20 && cents >= 20 && cents < 50 {
			n.other = 2000 + cents
		}
		n.value, n.end, n.doubtful = n.value+cents/100, end, false
	}
	return n, true
}

// skipHalf returns the end of "and a half" if it stands at token i, and otherwise i.
func (s *sentence) skipHalf(i int) int {
	if !numberJoiners[s.at(i).text] {
		return i
	}
	for j := i + 1; j < i+6; j++ {
		if text := s.at(j).text; halfWords[text] {
			return j + 1
		} else if text != "a" && !numberJoiners[text] {
			break
		}
	}
	return i
}
