package facts

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	// noAmount matches digits that state no amount: dates, times, and ids such as Q1 or HL-CTV-88213.
	noAmount = regexp.MustCompile(`(?:\d{4}-\d\d-\d\d(?:T[\d:.+-]+)?|\d\d?:\d\d|\pL[_-]\d[\w-]*|\b[A-Za-z]\d)(?:[^\w.,]|[.,]\D|[.,]?$)`)
	grouped  = regexp.MustCompile(`^\d+(?:(?:,\d\d)*(?:[.,' ’]\d{3})+)?(?:[.,]\d+)?$`)
	numeral  = regexp.MustCompile(`(?i)(\d{1,3}(?:[ '’]\d{3})+\b(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\B\.\d+)` +
		`(?: ?(%|(?:percent|per cent|k|thousand|mm?|mn|mio|million|bn|billion)\b))?`)
	scales = map[string]float64{
		"%": 0.01, "percent": 0.01, "per cent": 0.01, "k": 1e3, "thousand": 1e3,
		"m": 1e6, "mm": 1e6, "mn": 1e6, "mio": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9,
	}
)

// NumbersIn returns every number that the digits of a seller's text could stand for, sorted. No
// locale is assumed, so "5.000 €" is both 5 and 5000, and "15%" is both 15 and 0.15.
func NumbersIn(text string) []float64 {
	text = norm.NFKC.String(text)
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	var numbers []float64
	for _, match := range numeral.FindAllStringSubmatch(noAmount.ReplaceAllString(text, ";"), -1) {
		for _, number := range readings(match[1]) {
			numbers = append(numbers, number)
			if scale := scales[strings.ToLower(match[2])]; scale != 0 {
				numbers = append(numbers, math.Round(number*scale*1e9)/1e9)
			}
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// readings takes the last mark for a decimal one, and also for a grouping one if three digits follow it.
func readings(digits string) (numbers []float64) {
	add := func(whole, fraction string) {
		if number, err := strconv.ParseFloat("0"+marks.Replace(whole)+"."+fraction, 64); err == nil {
			numbers = append(numbers, number)
		}
	}
	if items := strings.Split(digits, ","); len(items) > 1 && !grouped.MatchString(digits) {
		for _, item := range items { // It is a list with no spaces.
			numbers = append(numbers, readings(item)...)
		}
		return numbers
	}
	last := strings.LastIndexAny(digits, ".,")
	if last < 0 || len(digits)-last == 4 && last > 0 && digits[0] != '0' {
		add(digits, "")
	}
	if last >= 0 && strings.IndexByte(digits, digits[last]) == last {
		add(digits[:last], digits[last+1:])
	}
	return numbers
}

var marks = strings.NewReplacer(".", "", ",", "", " ", "", "'", "", "’", "")
