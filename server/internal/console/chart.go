package console

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/demur-go/demur/composer"
	"github.com/demur-go/demur/internal/store"
)

// chart is the declined budget by rule over time.
type chart struct {
	Start       time.Time `json:"start"`
	StepSeconds int       `json:"step_seconds"`
	Bars        int       `json:"bars"`
	Decisions   int       `json:"decisions"`
	Budget      float64   `json:"budget"`
	// Series has the rule with the most budget first.
	Series []*series `json:"series"`
}

type series struct {
	Rule      string    `json:"rule"`
	Decisions int       `json:"decisions"`
	Budget    float64   `json:"budget"`
	ByBar     []float64 `json:"by_bar"`
}

func (c *Console) chartDeclines(w http.ResponseWriter, r *http.Request, tenant Tenant) {
	filter, p, ok := readFilter(w, r)
	if !ok {
		return
	}
	filter.Until = filter.Since.Add(time.Duration(p.bars) * p.step)
	tallies, err := c.config.Store.Tallies(r.Context(), tenant.Name, filter, p.step)
	if err != nil {
		c.storeFailed(w, err)
		return
	}
	reply(w, http.StatusOK, newChart(tallies, filter.Since, p))
}

// newChart shares a decision's budget evenly among the rules that fired, so that the bars add up to
// what was declined.
func newChart(tallies []store.Tally, start time.Time, p period) chart {
	result := chart{Start: start, StepSeconds: int(p.step.Seconds()), Bars: p.bars}
	byRule := map[string]*series{}
	for _, tally := range tallies {
		outcome := composer.Outcome(tally.Outcome)
		if outcome == composer.Proceed || outcome == composer.Review || len(tally.Rules) == 0 {
			continue
		}
		result.Decisions += tally.Decisions
		result.Budget += tally.Budget
		share := tally.Budget / float64(len(tally.Rules))
		for _, rule := range tally.Rules {
			s := byRule[rule]
			if s == nil {
				s = &series{Rule: rule, ByBar: make([]float64, p.bars)}
				byRule[rule] = s
			}
			s.Decisions += tally.Decisions
			s.Budget += share
			s.ByBar[tally.Start.Sub(start)/p.step] += share
		}
	}
	result.Series = slices.AppendSeq([]*series{}, maps.Values(byRule))
	slices.SortFunc(result.Series, func(a, b *series) int {
		return cmp.Or(cmp.Compare(b.Budget, a.Budget), cmp.Compare(b.Decisions, a.Decisions), cmp.Compare(a.Rule, b.Rule))
	})
	return result
}
