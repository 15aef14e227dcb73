package importer

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// formatted is a number with the format that a spreadsheet shows it in.
type formatted struct {
	value  float64
	format string
}

func fill(t *testing.T, book *excelize.File, sheet string, rows ...[]any) {
	t.Helper()
	_, err := book.NewSheet(sheet)
	must(t, err)
	for r, row := range rows {
		for c, value := range row {
			address, _ := excelize.CoordinatesToCellName(c+1, r+1)
			if f, ok := value.(formatted); ok {
				style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &f.format})
				must(t, err)
				must(t, book.SetCellStyle(sheet, address, address, style))
				value = f.value
			}
			must(t, book.SetCellValue(sheet, address, value))
		}
	}
}

func TestWorkbooks(t *testing.T) {
	book := excelize.NewFile()
	fill(t, book, "Rates",
		[]any{"Rate card"}, nil, []any{"Product ID", "CPM", "Start"},
		[]any{21775744923, formatted{9.125, `"$"0`}, time.Date(2045, 2, 1, 0, 0, 0, 0, time.UTC)},
		[]any{nil, 0.1 + 0.2, formatted{53024, "mm-dd-yy"}},
		[]any{formatted{7, "000"}, 1.255},
		[]any{"Total", 10.68})
	must(t, book.MergeCell("Rates", "A4", "A5"))
	fill(t, book, "Tiers", []any{"Tier", "Discount"}, []any{"gold", formatted{0.175, "0%"}}, []any{"tin", formatted{5, `0.0"%"`}})
	fill(t, book, "Europe", []any{"Channel", "CPM"}, []any{"dooh", formatted{10, `#,##0.00\ [$€-407]`}})
	fill(t, book, "Typed", []any{"Channel", "CPM"}, []any{"dooh", "1.250"})
	file := filepath.Join(t.TempDir(), "rates.xlsx")
	must(t, book.SaveAs(file))

	dir := rulebook(t, "streaming")
	for sheet, want := range map[string]string{
		"Rates":   "+ 21775744923: 9.125 from 2045-02-01; + 21775744923: 0.3 from 2045-03-03; + 007: 1.255",
		"tiers":   "+ gold: 17.5; + tin: 5",
		"Europe":  "is in EUR, not USD",
		"Typed":   `row 2: "1.250" could be`,
		"":        `the sheets "Rates", "Tiers", "Europe", "Typed" each hold a table`,
		"Missing": `no sheet named "Missing"`,
	} {
		got, err := importFile(dir, file, Options{Sheet: sheet, DryRun: true})
		if err == nil && changesOf(got) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("sheet %q: got %q, %v\nwant %q", sheet, got, err, want)
		}
	}
}
