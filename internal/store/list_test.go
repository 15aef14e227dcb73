package store

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"
)

var noon = time.Date(2027, 1, 15, 12, 0, 0, 0, time.UTC)

// fillLedger records decisions 0 to 5, two in each hour from noon.
func fillLedger(t *testing.T, s *Store) {
	for i, d := range []Decision{
		{Buyer: "ann", Brand: "x", Task: "get_products", Outcome: "declined", Rules: []string{"floor"}, Budget: new(100.0)},
		{Buyer: "bob", Brand: "x", Task: "get_products", Outcome: "declined", Rules: []string{"floor"}, Budget: new(50.0)},
		{Buyer: "ann", Brand: "y", Task: "buy_products", Outcome: "error", Rules: []string{"cap", "floor_ctv"}},
		{Buyer: "bob", Brand: "y", Task: "get_products", Outcome: "proceed", ShadowRules: []string{"floor"}, Budget: new(7.0)},
		{Buyer: "ann", Brand: "x", Task: "get_products", Outcome: "proceed"},
		{Buyer: "ann", Brand: "x", Task: "get_products", Outcome: "declined", Rules: []string{"floor"}, Budget: new(1e308)},
	} {
		d.ID, d.Tenant, d.Time = fmt.Sprint(i), "a", noon.Add(time.Duration(i/2)*time.Hour)
		record(t, s, d, nil)
	}
}

func TestFiltersAndPages(t *testing.T) {
	onEach(t, func(t *testing.T, url string) {
		s := open(t, url, Options{})
		fillLedger(t, s)
		for want, filter := range map[string]Filter{
			"543210": {},
			"31":     {Buyer: "bob"},
			"32":     {Brand: "y"},
			"2":      {Task: "buy_products"},
			"43":     {Outcome: "proceed"},
			"5310":   {Rule: "floor"},
			"5432":   {Since: noon.Add(time.Hour)},
			"3210":   {Until: noon.Add(2 * time.Hour)},
			"0":      {Buyer: "ann", Rule: "floor", Outcome: "declined", Until: noon.Add(time.Second)},
			"":       {Rule: "floo"},
		} {
			for _, filter.Limit = range []int{0, 1, 3} {
				got := ""
				for filter.Cursor = ""; ; {
					page, next, err := s.Decisions(t.Context(), "a", filter)
					check(t, err)
					if filter.Limit > 0 && len(page) > filter.Limit || len(page) == 0 && want != "" {
						t.Fatalf("%+v gave a page of %d", filter, len(page))
					}
					for _, d := range page {
						got += d.ID
					}
					if filter.Cursor = next; next == "" {
						break
					}
				}
				if got != want {
					t.Errorf("%+v gave %q, want %q", filter, got, want)
				}
			}
		}
		if _, _, err := s.Decisions(t.Context(), "a", Filter{Cursor: "page 2"}); !errors.Is(err, ErrBadCursor) {
			t.Errorf("a made-up cursor gave %v", err)
		}
	})
}

func TestTallies(t *testing.T) {
	onEach(t, func(t *testing.T, url string) {
		s := open(t, url, Options{})
		fillLedger(t, s)
		got, err := s.Tallies(t.Context(), "a", Filter{Since: noon}, time.Hour)
		check(t, err)
		want := []Tally{
			{Start: noon, Outcome: "declined", Rules: []string{"floor"}, Decisions: 2, Budget: 150},
			{Start: noon.Add(time.Hour), Outcome: "error", Rules: []string{"cap", "floor_ctv"}, Decisions: 1},
			{Start: noon.Add(time.Hour), Outcome: "proceed", ShadowRules: []string{"floor"}, Decisions: 1, Budget: 7},
			{Start: noon.Add(2 * time.Hour), Outcome: "declined", Rules: []string{"floor"}, Decisions: 1},
		}
		if !slices.EqualFunc(got, want, func(a, b Tally) bool { return reflect.DeepEqual(a, b) }) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	})
}
