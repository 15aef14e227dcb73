package adcp

// The AdCP error codes that demur sends.
const (
	InvalidRequest      = "INVALID_REQUEST"
	ValidationError     = "VALIDATION_ERROR"
	UnsupportedFeature  = "UNSUPPORTED_FEATURE"
	VersionUnsupported  = "VERSION_UNSUPPORTED"
	IdempotencyConflict = "IDEMPOTENCY_CONFLICT"
	IdempotencyExpired  = "IDEMPOTENCY_EXPIRED"
	RateLimited         = "RATE_LIMITED"
	ServiceUnavailable  = "SERVICE_UNAVAILABLE"
	BudgetTooLow        = "BUDGET_TOO_LOW"
	BudgetExceeded      = "BUDGET_EXCEEDED"
	PolicyViolation     = "POLICY_VIOLATION"
	ProductUnavailable  = "PRODUCT_UNAVAILABLE"
	TermsRejected       = "TERMS_REJECTED"
)

// The reason codes of a refinement that demur refuses.
const (
	ConstraintUnsatisfiable = "constraint_unsatisfiable"
	CommerciallyDeclined    = "commercially_declined"
	HoldUnavailable         = "hold_unavailable"
	BatchAborted            = "batch_aborted"
)
