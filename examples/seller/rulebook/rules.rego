package rulebook

decline contains {
	"rule": "minimum_order_value",
	"category": "budget",
	"disclose": "figures",
	"figures": {"minimum_budget": data.public.minimum_budget},
	"suggestions": [{"action": "increase_budget", "try": {"budget": data.public.minimum_budget}}],
} if {
	input.budget < data.public.minimum_budget
}

# Stricter than the discount that the agent would grant by itself.
decline contains {
	"rule": "channel_rate_floor",
	"category": "price",
	"disclose": "reason",
	"only": {"channels": [channel]},
	"suggestions": [{"action": "increase_cpm", "try": {"cpm": floor}}],
} if {
	some channel in input.channels
	floor := data.confidential.cpm_floors[channel]
	input.cpm < floor
}

decline contains {
	"rule": "no_gambling",
	"category": "policy",
	"disclose": "reason",
	"reason": "We do not carry gambling advertising.",
	"cite": {"title": "Advertising standards", "url": "https://seller.example/standards"},
} if {
	"gambling" in input.topics
}
