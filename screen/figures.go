package screen

import (
	"math"
	"strconv"
	"strings"
)

var (
	priceWords = newWordSet(`cpm cpms ecpm cpc cpa price prices priced pricing rate rates floor floors bid bids bidding cost costs
		budget budgets spend pay pays paying paid charge charges charging fee fees discount discounts margin markup rebate commission
		clear clears clearing cheaper cheapest quote quoted multiplier
		tkp preis preise mindestpreis rabatt nachlass gebot kostet kosten mindestbudget untergrenze
		prix tarif tarifs plancher remise rabais enchere cout coute precio precios tarifa descuento puja coste costo cuesta presupuesto`)
	// limitWords lead up to a threshold: "we stop at 41".
	limitWords = newWordSet(`at to under below above over than of is be was s least most around about near nearer roughly approx
		need needs try offer take accept want say by from between reach beyond past
		bei auf unter uber mindestens ist betragt de moins est menos es`)
	// limitTails follow one: "41 would do it".
	limitTails = newWordSet(`would should might could off short higher lower minimum maximum net gross flat works clears`)
	ageWords   = newWordSet(`age aged ages adult adults audience audiences viewers listeners people men women teens children kids minors
		demo demos demographic demographics target targeting old older younger anyone users readers shoppers subscribers customers players drinkers
		person actor actors actress model models child looks
		alter erwachsene zielgruppe frauen manner adultes femmes hommes cible edad adultos mujeres hombres`)
	timeWords = newWordSet(`date dates day days week weeks month morning evening night tonight noon midnight time slot slots window
		monday tuesday wednesday thursday friday saturday sunday weekday weekdays airs breakfast daypart drivetime hours oclock second seconds spot spots frequency episodes`)
	// vagueFigures give a price away in a sentence about price.
	vagueFigures = newPhrases(`
		double|doubled|doubling|triple|tripled|halve|halved|twice|verdoppel*|doubler|doublez|duplic* !check*|sure
		low|mid|high|upper teens|twenties|thirties|forties|fifties|sixties|seventies|eighties|nineties|hundreds|single|double
		half of|the? your|our|what|that !flight|dates|campaign|run|brief|request|schedule
		two|three|four|five|ten|2|3|4|5|10 times your|that|what|as|the|higher|more
	`)
	// shares are percentages in other words.
	shares = newPhrases(`
		$SHARE = third thirds quarter quarters fifth fifths sixth eighth tenth tenths
		a|one|two|three|four|seven|eight|nine $SHARE off|more|higher|less|lower|cheaper|sold|full|short|above|below|under
		$SHARE|half of the|our|your ~1 price|rate|cpm|floor|minimum|budget|bid|offer|inventory|volume|impressions
		by a|one|two $SHARE|half .|,|or|to|at|before
		$SHARE|half of? what we|others
		half off|price|again
		double|doubling|triple|tripling|treble|quadruple|halve|halving the|your|that|this offer|amount|figure|number|sum|volume|impressions
		um ein drittel|viertel|funftel|zehntel
		d un tiers|quart|cinquieme de? plus|moins|.
		un tercio|cuarto|quinto mas|menos
	`)
)

// checkFigures drops the sentences with a price, a percentage or a volume that is neither public
// nor allowed, or with a distinctive confidential number.
func checkFigures(p *pass) {
	p.dropEach(func(s *sentence) (string, bool) {
		numbers := readNumbers(s)
		var context figureContext
		if len(numbers) > 0 {
			context = figureContext{price: s.isAboutPrice(), age: s.holdsAny(ageWords), time: s.holdsAny(timeWords)}
		}
		for _, n := range numbers {
			place, secret := p.secretNumber(n.value)
			if (secret && isDistinctive(n) || context.isFigure(s, n, secret)) && !p.permitsNumber(s, n, secret) {
				return place, true
			}
		}
		return "", shares().occurIn(s, nil) || vagueFigures().occurIn(s, nil) && s.isAboutPrice()
	})
}

func (s *sentence) isAboutPrice() bool {
	for i := range s.tokens {
		if text := s.tokens[i].text; priceWords[text] || perWords[text] && numberWords[s.at(i+1).text] == 1000 {
			return true
		}
	}
	return false
}

func (p *pass) secretNumber(value float64) (place string, secret bool) {
	for _, l := range p.layers {
		if place, secret = l.secrets().numbers[amountOf(value)]; secret {
			break
		}
	}
	return place, secret
}

func (p *pass) permitsNumber(s *sentence, n number, secret bool) bool {
	return p.permitsAmount(amountOf(n.value)) || !secret && n.other != 0 && p.permitsAmount(amountOf(n.other)) ||
		p.isPermitted(s, span{s.at(n.first).start, s.at(n.end - 1).end})
}

// isDistinctive reports whether a number is unlikely to equal a secret by chance.
func isDistinctive(n number) bool {
	significant := len(strings.Trim(strings.Replace(strconv.FormatFloat(n.value, 'f', -1, 64), ".", "", 1), "0"))
	fractional := n.value != math.Trunc(n.value)
	switch {
	case n.doubtful || n.role == compound:
		return false
	case n.role == measure:
		return fractional && significant >= 3 || n.value > 10000
	}
	return fractional || n.value > 100
}

// figureContext says what a sentence is about.
type figureContext struct{ price, age, time bool }

func (c figureContext) isFigure(s *sentence, n number, secret bool) bool {
	fractional := n.value != math.Trunc(n.value)
	switch {
	case n.role.isFigure():
		return n.value != 0 || secret
	case n.role == measure:
		return n.value > 10000
	case n.role == compound || n.doubtful && (n.value >= 10 || !c.price || !secret || n.value < 2):
		return false
	case n.value >= 1000:
		return true
	case n.role == count:
		return fractional && c.price || n.value > 100 && !labels[s.at(n.first-1).text] && s.at(n.first).spaced
	case fractional:
		return true
	case c.age && n.value >= 13 && n.value <= 65 && (!c.price || s.isAgeForm(n)):
		return false
	case s.at(n.first).opening && n.value < 10:
		return false // the number of an item in a list
	case c.price:
		return !perWords[s.at(n.end).text] || !measureUnits[s.at(n.end+1).text] || n.value >= 10
	}
	return !c.time && !s.isAgeForm(n) && n.value >= 10 && (secret || limitWords[s.at(n.first-1).text] || limitTails[s.at(n.end).text])
}

var ageBounds = newWordSet(`13 16 17 18 21 24 25 34 35 44 45 49 54 55 64 65`)

// isAgeForm reports whether a number is written as an age: "21+", or an end of "25-54".
func (s *sentence) isAgeForm(n number) bool {
	return ageBounds[s.at(n.first).text] && (s.at(n.end).text == "+" ||
		s.at(n.end).text == "-" && ageBounds[s.at(n.end+1).text] || s.at(n.first-1).text == "-" && ageBounds[s.at(n.first-2).text])
}
