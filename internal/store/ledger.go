package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"time"
)

// ErrNotFound means that the tenant has no decision with that id.
var ErrNotFound = errors.New("no such decision")

// Decision is one entry of the ledger. It is confidential.
type Decision struct {
	// ID is a UUIDv7.
	ID     string
	Tenant string
	// Time is kept to the microsecond. It defaults to the clock's.
	Time time.Time

	Task, Buyer, Brand, Outcome, Code, RulebookHash string

	Rules, ShadowRules []string
	Budget             *float64
	// Case is what replay needs, Judged how each part was judged, and Answer what was disclosed.
	// They are kept byte for byte.
	Case, Judged, Answer json.RawMessage
}

const (
	decisionColumns = `id, tenant, decided_at, task, buyer, brand, outcome, code, rulebook_hash,
		rules, shadow_rules, budget, replay_case, judged, answer`
	selectDecision = `SELECT ` + decisionColumns + ` FROM demur_decisions WHERE id = $1 AND tenant = $2`
)

// values lines up with decisionColumns.
func (d Decision) values() []any {
	var budget any
	if d.Budget != nil && !math.IsNaN(*d.Budget) && !math.IsInf(*d.Budget, 0) {
		budget = *d.Budget
	}
	// There is room for the claim, which an insert adds.
	return append(make([]any, 0, 16),
		toLabel(d.ID), toLabel(d.Tenant), d.Time.UnixMicro(), toLabel(d.Task), toLabel(d.Buyer), toLabel(d.Brand),
		toLabel(d.Outcome), toLabel(d.Code), toLabel(d.RulebookHash), toLines(d.Rules), toLines(d.ShadowRules),
		budget, []byte(d.Case), []byte(d.Judged), []byte(d.Answer))
}

// scanDecision reads decisionColumns.
func scanDecision(scan func(into ...any) error) (Decision, error) {
	var (
		d                  Decision
		decidedAt          int64
		rules, shadowRules string
	)
	err := scan(&d.ID, &d.Tenant, &decidedAt, &d.Task, &d.Buyer, &d.Brand, &d.Outcome, &d.Code, &d.RulebookHash,
		&rules, &shadowRules, &d.Budget, (*[]byte)(&d.Case), (*[]byte)(&d.Judged), (*[]byte)(&d.Answer))
	if err != nil {
		return Decision{}, err
	}
	for _, label := range []*string{&d.ID, &d.Tenant, &d.Task, &d.Buyer, &d.Brand, &d.Outcome, &d.Code, &d.RulebookHash} {
		*label = fromLabel(*label)
	}
	d.Time = time.UnixMicro(decidedAt).UTC()
	d.Rules, d.ShadowRules = fromLines(rules), fromLines(shadowRules)
	return d, nil
}

// Record adds a decision to the ledger. When it returns, the decision is durable, and so is every
// probe admitted before. With a claim it takes that idempotency key too; if another call has the
// key, it records nothing and returns what that call stored.
func (s *Store) Record(ctx context.Context, d Decision, claim *Claim) (*Stored, error) {
	if d.ID == "" {
		return nil, failure("record", errors.New("the decision has no id"))
	}
	if d.Time.IsZero() {
		d.Time = time.Now()
	}
	deadline := time.Now().Add(timeout)
	for {
		w := newWrite(d, claim, deadline)
		if err := s.submit(ctx, w); err != nil || !w.lost {
			return nil, failure("record", err)
		}
		winner, err := s.Recall(ctx, d.Tenant, *claim)
		switch {
		case err != nil:
			return nil, err
		case winner == nil:
			continue // The winner has released the key since.
		case winner.DecisionID == d.ID:
			return nil, nil // An earlier attempt went through, though its connection broke.
		default:
			return winner, nil
		}
	}
}

// Decision returns one of a tenant's decisions, or ErrNotFound.
func (s *Store) Decision(ctx context.Context, tenant, id string) (Decision, error) {
	d, err := scanDecision(func(into ...any) error {
		return s.db.lookup(ctx, selectDecision, []any{toLabel(id), toLabel(tenant)}, into...)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return Decision{}, ErrNotFound
	}
	return d, failure("read a decision", err)
}
