package rulebook

# Building a custom level skin takes an artist a fortnight whatever the spend.
decline contains {
	"rule": "budget_too_small",
	"category": "budget",
	"disclose": "reason",
	"reason": "The budget is too small for an in-game campaign.",
} if {
	input.budget < data.public.minimum_budget
}

# Developers get a fixed royalty per view, so cheap deals lose us cash.
decline contains {
	"rule": "rewarded_yield_floor",
	"category": "price",
	"note": "price fails to cover the developer royalty and store commission",
	"disclose": "reason",
	"reason": "We cannot sell these placements at that price.",
	"suggestions": [{"action": "increase_cpm", "hint": "Offer a higher CPM."}],
} if {
	some channel in input.channels
	input.cpm < data.confidential.cpm_floors[channel]
}

# Kestwick Energy funds the tournament and can walk away if a rival can appears.
decline contains {
	"rule": "drinks_sponsor_shield",
	"category": "content",
	"note": "headline sponsor holds termination rights under Project Marmalade",
} if {
	"energy_drinks" in input.topics
	not input.brand == data.confidential.sponsor_domain
}

# They sent bot installs last winter and disputed the bill afterwards.
decline contains {
	"rule": "buyer_watchlist",
	"category": "account",
	"note": "account frozen by trust and safety over click farming",
} if {
	input.buyer.id in data.confidential.refused_buyers
}

# Player numbers have slumped since the last update and investors must not hear of it.
decline contains {
	"rule": "daily_supply_limit",
	"category": "volume",
	"disclose": "reason",
	"reason": "We cannot deliver that many views.",
} if {
	input.impressions > data.confidential.rewarded_daily_views
}

decline contains {
	"rule": "no_crypto",
	"category": "policy",
	"disclose": "reason",
	"reason": "We do not run crypto advertising.",
	"cite": {"title": "Pixelport ad policy", "url": "https://pixelport.example/ad-policy"},
} if {
	"crypto" in input.topics
}

decline contains {
	"rule": "age_gate_offline",
	"category": "dependency_down",
	"note": "Zentrovia verification cluster crashed during the migration",
	"retry_after": 900,
} if {
	"children" in input.topics
}
