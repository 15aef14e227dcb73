package phrasebook

import (
	"slices"
	"strings"
	"unicode"
)

// bound tells whether a figure is a lower limit, an upper limit or neither.
type bound int

const (
	exact bound = iota
	least
	most
)

// name is what a figure's name says about it.
type name struct {
	bound bound
	// subject is a key of figurePhrases.Labels, or empty if the name has no subject that we know.
	subject string
	// unit is "money", a key of figurePhrases.Units, or empty for a plain number.
	unit     string
	currency string
	// rest holds the words that subject, bound and unit do not cover, and topic all but bound and unit.
	rest, topic []string
}

func index[V any](groups map[string]V) map[string]V {
	byWord := map[string]V{}
	for words, value := range groups {
		for word := range strings.FieldsSeq(words) {
			byWord[word] = value
		}
	}
	return byWord
}

var (
	bounds = index(map[string]bound{
		"min minimum minimal floor lowest least shortest smallest mindest minimo mínimo minima mínima": least,
		"max maximum maximal cap ceiling limit highest most longest largest maximo máximo máxima":      most,
	})
	units = index(map[string]string{
		"percent percentage pct prozent pourcentage porcentaje": "percent",
		"seconds second secs sec":                               "seconds",
		"minutes minute mins":                                   "minutes",
		"hours hour hrs":                                        "hours",
		"days day tage jours dias días":                         "days",
		"weeks week wochen semaines semanas":                    "weeks",
		"months month monate mois meses":                        "months",
		"years year":                                            "years",
	})
	subjects = index(map[string]string{
		"budget spend investment presupuesto mindestbudget": "budget",
		"cpm tkp":                                   "cpm",
		"price preis prix precio":                   "price",
		"discount rabatt remise descuento":          "discount",
		"impressions imps impressionen impresiones": "impressions",
		"lead vorlauf":                              "lead",
		"notice":                                    "notice",
		"flight duration laufzeit duree durée length": "flight",
		"age alter edad": "age",
	})
	subjectUnits = map[string]string{
		"budget": "money", "cpm": "money", "price": "money", "discount": "percent", "impressions": "impressions", "age": "years",
	}
	// hints give a unit to a name whose subject we have no label for. The last word decides.
	hints = index(map[string]string{
		"fee fees cost costs deposit credit commitment order buy value surcharge prepayment revenue cpc cpv cpa cpcv cpp cpe cpl ecpm vcpm": "money",
		"share sov viewability margin commission": "percent",
	})
	// counted words make a name a plain number, whatever else it holds: max_budget_changes.
	counted = index(map[string]bool{
		"count number ratio multiple factor changes revisions tiers lines items packages codes spots slots": true,
	})
	currencies = index(map[string]bool{"usd eur gbp chf cad aud nzd jpy mxn brl inr sek nok dkk pln sgd": true})
	acronyms   = index(map[string]bool{"ctv olv dooh ooh tv cpm cpc cpv cpa cpcv cpp cpe cpl sov sku us uk eu": true})
	// padding adds nothing to a known subject: lead_time_days, total_budget.
	padding = index(map[string]bool{"time total campaign of in at our required allowed": true})
)

func parseName(text string) name {
	var n name
	words := splitName(text)
	// What follows "per" is neither subject nor unit: max_spend_per_day is money.
	head := slices.Index(words, "per")
	if head < 0 {
		head = len(words)
	}
	var hint string
	plain := false
	for i, word := range words {
		shown := word
		if acronyms[word] {
			shown = strings.ToUpper(word)
		}
		switch {
		case bounds[word] != exact:
			if n.bound == exact {
				n.bound = bounds[word]
			}
			continue
		case currencies[word]:
			n.unit, n.currency = "money", strings.ToUpper(word)
			continue
		case i < head && units[word] != "" && (strings.HasSuffix(word, "s") || i == head-1 || units[word] == "percent"):
			n.unit = units[word]
			continue
		case i < head && subjects[word] != "" && (n.subject == "" || n.subject == subjects[word]):
			n.subject = subjects[word]
		case i < head && subjects[word] != "":
			// Of two subjects, the last is what is measured: flight_budget.
			n.subject, n.rest = subjects[word], slices.Clone(n.topic)
		case word == "amount":
			hint = "money"
		case !padding[word]:
			n.rest = append(n.rest, shown)
			if i < head {
				hint, plain = hints[word], plain || counted[word]
			}
		}
		n.topic = append(n.topic, shown)
	}
	n.settle(hint, plain)
	return n
}

// settle gives the name its unit, and takes away a subject that does not go with it.
func (n *name) settle(hint string, plain bool) {
	natural := subjectUnits[n.subject]
	switch {
	case n.unit != "":
	case plain:
	case n.subject == "discount" && hint == "money", natural == "", hint == "percent":
		n.unit = hint
	default:
		n.unit = natural
	}
	timed := n.unit == "hours" || n.unit == "days" || n.unit == "weeks" || n.unit == "months"
	switch n.subject {
	case "lead", "notice", "flight":
		if !timed {
			n.subject = ""
		}
	case "discount":
		if n.unit != "percent" && n.unit != "money" {
			n.subject = ""
		}
	default:
		if n.unit != natural {
			n.subject = ""
		}
	}
}

// splitName reads snake_case, kebab-case, camelCase and plain words alike.
func splitName(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
