package importer

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/demur-go/demur/internal/importer/cell"
	"github.com/demur-go/demur/internal/importer/sheet"
)

// money is the seller's currency, and the worth of one unit of each other currency.
type money struct {
	currency string
	rates    map[string]float64
}

// values reads a row's amount and dates, with what the rest of the file shows about their notation.
type values struct {
	in     layout
	seller money

	decimalMark, dateOrder string
	// stated holds the currencies that the price's header names, then those of titles and footnotes.
	stated    [][]string
	convert   bool
	converted map[string]bool
}

func newValues(l layout, rows, asides []sheet.Row, seller money, options Options) values {
	texts := func(roles ...role) (found []string) {
		for _, row := range rows {
			for _, r := range roles {
				if c := row.Cell(l.column(r)); c.Number == nil && c.Text != "" {
					found = append(found, c.Text)
				}
			}
		}
		return found
	}
	remarks := []string{l.Name}
	for _, row := range asides {
		remarks = append(remarks, row.Filled()...)
	}
	headerOrder := ""
	switch heads := strings.Join(cell.Words(l.row.Cell(l.column(start)).Text+" "+l.row.Cell(l.column(end)).Text), " "); {
	case strings.Contains(heads, "dd mm yy"):
		headerOrder = cell.DayFirst
	case strings.Contains(heads, "mm dd yy"):
		headerOrder = cell.MonthFirst
	}
	priceHead := strings.ToUpper(strings.Join(cell.Words(l.row.Cell(l.column(price)).Text), " "))
	return values{
		in: l, seller: seller, convert: options.Convert, converted: map[string]bool{},
		decimalMark: cmp.Or(decimalMarks[options.Decimal], cell.DecimalMark(texts(price, discount))),
		dateOrder:   cmp.Or(options.Dates, headerOrder, cell.DateOrder(texts(start, end))),
		stated: [][]string{
			cell.Currencies(l.row.Cell(l.column(price)).Text+" "+priceHead, true),
			cell.Currencies(strings.Join(remarks, " "), true),
		},
	}
}

func (v values) amount(row sheet.Row, r role) (float64, error) {
	c := row.Cell(v.in.column(r))
	if c.Text == "" {
		return 0, fmt.Errorf("the %s is missing", r)
	}
	var amount float64
	var err error
	isPercent := strings.Contains(c.Text, "%")
	switch {
	case c.Number != nil && *c.Number >= 0 && isPercent && showsHundredths(c):
		amount = *c.Number * 100
	case c.Number != nil && *c.Number >= 0:
		amount = *c.Number
	case r == impressions:
		amount, err = cell.Count(c.Text)
	default:
		amount, err = cell.Number(c.Text, v.decimalMark)
	}
	switch {
	case err != nil:
		return 0, fmt.Errorf("%q %w", c.Text, err)
	case isPercent && r != discount, amount > 100 && r == discount, amount > 1e15:
		return 0, fmt.Errorf("%q cannot be the %s", c.Text, r)
	case r == discount && !isPercent && amount > 0 && amount < 1:
		return 0, fmt.Errorf("%q could be a fraction or a percentage: write it with %%", c.Text)
	case r == price:
		if amount, err = v.inSellersCurrency(amount, row); err != nil {
			return 0, fmt.Errorf("%q %w", c.Text, err)
		}
	}
	return math.Round(amount*1e6) / 1e6, nil // Spreadsheets store 0.1 + 0.2 with its noise.
}

// showsHundredths tells a true percentage, stored as 0.12, from 12 with a % sign put after it.
func showsHundredths(c sheet.Cell) bool {
	shown, _ := cell.Number(c.Text, ".") // If it cannot be read, the stored number stands.
	return math.Abs(shown-*c.Number*100) < math.Abs(shown-*c.Number)
}

func (v values) inSellersCurrency(amount float64, row sheet.Row) (float64, error) {
	own := cell.Currencies(row.Cell(v.in.column(price)).Text, false)
	label := row.Cell(v.in.column(currency)).Text
	labelled := cell.Currencies(strings.ToUpper(label), false)
	if label != "" && len(labelled) == 0 {
		return 0, fmt.Errorf("is in %q, which is not a currency code such as %s", label, v.seller.currency)
	}
	if len(own) > 0 && len(labelled) > 0 && len(common(own, labelled)) == 0 {
		return 0, fmt.Errorf("does not agree with its currency, %q", label)
	}
	// The nearest mark counts. One further off only narrows it, as CAD does $.
	var codes []string
	for _, mark := range append([][]string{own, labelled}, v.stated...) {
		if both := common(codes, mark); len(both) > 0 {
			codes = both
		} else if len(codes) == 0 {
			codes = mark
		}
	}
	if len(codes) == 0 || slices.Contains(codes, v.seller.currency) {
		return amount, nil
	}
	code := codes[0]
	switch rate := v.seller.rates[code]; {
	case len(codes) > 1:
		return 0, fmt.Errorf("is not in the rulebook's %s: name its currency in a column headed Currency", v.seller.currency)
	case rate == 0:
		return 0, fmt.Errorf("is in %s, not %s: add %s to seller.exchange_rates and pass --convert", code, v.seller.currency, code)
	case !v.convert:
		return 0, fmt.Errorf("is in %s, not %s: pass --convert to take it at %v", code, v.seller.currency, rate)
	default:
		v.converted[code] = true
		return math.Round(amount*rate*100) / 100, nil
	}
}

func common(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(code string) bool { return !slices.Contains(b, code) })
}

func (v values) conversions() []string {
	var notes []string
	for _, code := range slices.Sorted(maps.Keys(v.converted)) {
		notes = append(notes, fmt.Sprintf("converted %s to %s at %v", code, v.seller.currency, v.seller.rates[code]))
	}
	return notes
}

func (v values) window(row sheet.Row) (window, error) {
	var dates [2]string
	for i, r := range []role{start, end} {
		c := row.Cell(v.in.column(r))
		var err error
		if c.Number != nil && *c.Number < 1e7 { // 20270301 is a date spelt out.
			dates[i], err = cell.SerialDate(*c.Number, v.in.From1904)
		} else {
			dates[i], err = cell.Date(c.Text, v.dateOrder)
		}
		if err != nil {
			return window{}, fmt.Errorf("%q %w", c.Text, err)
		}
	}
	if dates[1] != "" && dates[1] < dates[0] {
		return window{}, fmt.Errorf("it ends on %s, before it starts on %s", dates[1], dates[0])
	}
	return window{dates[0], dates[1]}, nil
}

func number(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
