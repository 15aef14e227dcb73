package adcp

import (
	"slices"
	"strconv"

	"github.com/demur-go/demur/internal/facts"
	"github.com/demur-go/demur/internal/rules"
)

// preflight finds what the schema cannot: faults between entries, and against what the seller declared.
func preflight(refinements []Refinement, declared *rules.Refinement) *Fault {
	invalid := func(field, problem string) *Fault {
		return &Fault{Code: ValidationError, Field: field, Message: field + " " + problem + "."}
	}
	for i, refinement := range refinements {
		sameSource := func(other Refinement) bool { return other.ProposalID == refinement.ProposalID }
		switch {
		case slices.ContainsFunc(refinements[:i], sameSource):
			return invalid(refinement.Path+".proposal_id", "repeats the source of an earlier entry")
		case refinement.Budget.Value.inverted():
			return invalid(refinement.Budget.Path, "must not have min above max")
		case declared == nil:
			continue
		}
		if fault := undeclaredDimension(refinement, declared.SupportedDimensions); fault != nil {
			return fault
		}
		if limit := declared.MaxAlternatives; limit > 0 && refinement.Alternatives > limit {
			return invalid(refinement.Path+".alternatives.count", "may be at most "+strconv.Itoa(limit))
		}
	}
	return nil
}

func undeclaredDimension(refinement Refinement, supported []string) *Fault {
	for _, dimension := range refinement.Dimensions() {
		if supported == nil || slices.Contains(supported, dimension) {
			continue
		}
		field := refinement.Path + "." + dimension
		if IsConstraint(dimension) {
			field = refinement.Path + ".constraints." + dimension
		}
		return &Fault{
			Code:    UnsupportedFeature,
			Field:   field,
			Message: field + " is not open to negotiation here.",
			Details: map[string]any{"unsupported_dimension": dimension, "supported_dimensions": supported},
		}
	}
	return nil
}

// IsConstraint reports whether a dimension is a key of a refinement's constraints.
func IsConstraint(dimension string) bool {
	return dimension != facts.ProductChange && dimension != facts.Criteria && dimension != "alternatives"
}
