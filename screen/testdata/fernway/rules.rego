package rulebook

# Tiny bookings swamp the studio and rarely renew.
decline contains {
	"rule": "spend_below_entry",
	"category": "budget",
	"disclose": "figures",
	"reason": "The spend is lower than we need to run a campaign.",
	"figures": {"minimum_spend": data.public.minimum_spend},
	"suggestions": [{"action": "increase_budget", "hint": "Come back with a larger budget."}],
} if {
	input.budget < data.public.minimum_spend
}

# Protect screen yield while the landlord negotiations drag on.
decline contains {
	"rule": "screen_yield_guard",
	"category": "price",
	"note": "bid undercuts the reserve agreed with the commercial director",
	"disclose": "reason",
	"reason": "The price offered is too low for these placements.",
} if {
	some channel in input.channels
	input.cpm < data.confidential.floors[channel]
}

# Pemberlane Dairies pays a secret premium to keep rival yoghurts off the endcaps.
decline contains {
	"rule": "captain_conflict",
	"category": "content",
	"note": "challenger brand collides with the category captain agreement",
} if {
	"infant_formula" in input.topics
}

# Their last two cheques bounced and the auditors are asking questions.
decline contains {
	"rule": "arrears_freeze",
	"category": "account",
	"note": "account frozen by treasury pending repayment of overdue balance",
} if {
	input.buyer.id in data.confidential.watchlist
}

decline contains {
	"rule": "no_vaping_products",
	"category": "policy",
	"disclose": "reason",
	"reason": "We do not advertise vaping products.",
	"cite": {"title": "Fernway responsible marketing code", "url": "https://www.fernway.example/code"},
} if {
	"vaping" in input.topics
}

# The regulator is investigating how we gathered consent for loyalty cards.
decline contains {
	"rule": "loyalty_feed_paused",
	"category": "product",
	"note": "Orbisant clean room suspended after a privacy complaint",
	"disclose": "reason",
	"reason": "Loyalty targeting is not available at present.",
} if {
	"loyalty_data" in input.topics
}
