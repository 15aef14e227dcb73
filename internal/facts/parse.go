package facts

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/demur-go/demur/internal/jsondoc"
)

// MaxListItems is how many items a list of products, places or topics may have.
const MaxListItems = 10000

// ChangeKeys lists the keys that ParseChange reads.
var ChangeKeys = slices.Concat([]string{"brand", "currency", "flight"}, NumberNames, ListNames)

var (
	currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)
	countryCode  = regexp.MustCompile(`^[A-Z]{2}$`)
	regionCode   = regexp.MustCompile(`^[A-Z]{2}-[A-Z0-9]+$`)
)

// ParseChange reads facts that are given by name: a call's `facts`, an entry of `known`, or a
// suggestion's `try`. Money is left as it is.
func ParseChange(object jsondoc.Field) Change {
	change := Change{Brand: Domain(object.Get("brand")), Currency: Currency(object.Get("currency"))}
	for _, name := range NumberNames {
		if number := object.Get(name).Number(); number != nil {
			change.SetNumber(name, number)
		}
	}
	for _, name := range ListNames {
		if list := ParseList(name, object.Get(name)); list != nil {
			if change.Lists == nil {
				change.Lists = map[string][]string{}
			}
			change.Lists[name] = list
		}
	}
	flight := object.Get("flight").Closed("start", "end", "days", "lead_days")
	change.Flight = Flight{Start: flight.Get("start").Date(), End: flight.Get("end").Date()}
	if days := flight.Get("days").Number(); days != nil {
		change.Flight.Days = new(int(math.Ceil(*days)))
	}
	if days := flight.Get("lead_days").Number(); days != nil {
		change.Flight.LeadDays = new(int(math.Ceil(*days)))
	}
	return change
}

// ParseList reads the items of the named list. A channel or a place that is misspelled would
// match no rule, so it is a mistake.
func ParseList(name string, list jsondoc.Field) []string {
	return list.Strings(MaxListItems, func(item jsondoc.Field) string {
		switch name {
		case "channels":
			return item.OneOf(Channels...)
		case "countries":
			return code(item, countryCode, "must be a country code such as US")
		case "regions":
			return code(item, regionCode, "must be a region code such as US-CA")
		}
		return item.NonEmpty()
	})
}

// Currency reads an ISO 4217 code.
func Currency(field jsondoc.Field) string {
	return code(field, currencyCode, "must be a currency code such as USD")
}

// Domain reads a domain in the one spelling that rules compare.
func Domain(field jsondoc.Field) string {
	domain := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(field.String())), ".")
	strange := func(char rune) bool {
		return (char < 'a' || char > 'z') && (char < '0' || char > '9') && char != '.' && char != '-'
	}
	if field.Present() && (domain == "" || len(domain) > 253 || strings.ContainsFunc(domain, strange)) {
		field.Fail("must be a bare domain name")
	}
	return domain
}

func code(field jsondoc.Field, shape *regexp.Regexp, problem string) string {
	text := field.String()
	if field.Present() && !shape.MatchString(text) {
		field.Fail(problem)
	}
	return text
}
