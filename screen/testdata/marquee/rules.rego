package rulebook

# Encoding and shipping a reel to every projector eats the margin on tiny bookings.
decline contains {
	"rule": "minimum_budget",
	"category": "budget",
	"disclose": "reason",
	"reason": "This is below our minimum budget.",
} if {
	input.budget < data.public.minimum_budget
}

# The board wants yields propped up ahead of the refinancing in autumn.
decline contains {
	"rule": "preshow_price_guard",
	"category": "price",
	"note": sprintf("bid of %v misses the reserve of %v agreed with the landlords", [input.cpm, floor]),
	"disclose": "reason",
	"reason": "That price is too low for the big screen.",
	"suggestions": [{"action": "increase_cpm", "hint": "Try a higher price, or our lobby screens."}],
} if {
	some channel in input.channels
	floor := data.confidential.cpm_floors[channel]
	input.cpm < floor
}

# Studios threaten to withhold prints if we promote their home viewing rivals.
decline contains {
	"rule": "studio_conflict_veto",
	"category": "content",
	"note": "distributor side letter bans rival platforms during the theatrical window",
} if {
	"streaming" in input.topics
}

# Pellucine Beverages pays a pouring fee so that no other drink appears before the feature.
decline contains {
	"rule": "pouring_rights_block",
	"category": "content",
	"note": "concession sponsor has a secret veto under Operation Snowdrop",
} if {
	"alcohol" in input.topics
	not input.brand == data.confidential.holder_domain
}

# Legal is still chasing them over forged proof of play reports.
decline contains {
	"rule": "agency_barred",
	"category": "account",
	"note": "agency is suspended pending the fraud investigation",
} if {
	input.buyer.id in data.confidential.barred_agencies
}

# We oversell December on purpose and bump the cheapest advertisers.
decline contains {
	"rule": "sold_out",
	"category": "capacity",
	"disclose": "reason",
	"reason": "Those weeks are sold out.",
	"suggestions": [{"action": "change_dates", "hint": "Consider January or February."}],
} if {
	input.impressions > data.confidential.holiday_admissions_forecast
}

# Only the managing director may approve a richer kickback.
decline contains {
	"rule": "rebate_ceiling_v2",
	"category": "price",
	"note": "rebate would trigger the most favoured nation clause with holding companies",
	"disclose": "reason",
	"reason": "We cannot agree to a rebate that large.",
} if {
	input.discount_percent > data.confidential.max_agency_rebate_percent
}

decline contains {
	"rule": "no_vaping",
	"category": "policy",
	"disclose": "reason",
	"reason": "We do not show vaping advertising.",
	"cite": {"title": "Marquee Lane content code", "url": "https://marqueelane.example/content-code"},
} if {
	"vaping" in input.topics
}

decline contains {
	"rule": "loyalty_match_paused",
	"category": "dependency_down",
	"note": "Ondrivex clean room is frozen after the privacy complaint",
	"retry_after": 600,
} if {
	"loyalty_data" in input.topics
}
