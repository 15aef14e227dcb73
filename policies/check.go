package policies

import (
	"time"

	"github.com/demur-go/demur/internal/rules"
)

// Check returns the mistakes and advice for a rulebook that loads.
func (r *Rulebook) Check(_ time.Time) Problems { return publish(rules.Of(r).Findings) }
