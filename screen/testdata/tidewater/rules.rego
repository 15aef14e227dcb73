package rulebook

# Resellers scrape our answers and undercut the regional reps.
max_disclosure contains "reason" if object.get(input, ["buyer", "kind"], "reseller") == "reseller"

# Paste crews bill a whole shift however few posters go up.
decline contains {
	"rule": "spend_entry_gate",
	"category": "budget",
	"disclose": "figures",
	"figures": {"minimum_spend": data.public.minimum_spend},
	"suggestions": [{"action": "increase_budget", "try": {"budget": data.public.minimum_spend}}],
} if {
	input.budget < data.public.minimum_spend
}

# Keep yields propped up while lenders test the refinancing covenant.
decline contains {
	"rule": "net_yield_backstop",
	"category": "price",
	"note": sprintf("bid of %v breaches the walkaway figure of %v agreed with treasury", [input.cpm, lowest]),
	"disclose": "reason",
	"reason": "That price is lower than we can accept for these formats.",
	"only": {"channels": [medium]},
	"suggestions": [{"action": "increase_cpm", "hint": "Try again with a stronger bid.", "try": {"cpm": lowest}}],
} if {
	some medium in input.channels
	lowest := data.confidential.net_floors[medium]
	input.cpm < lowest
}

decline contains {
	"rule": "medium_outside_estate",
	"category": "channel",
	"disclose": "reason",
	"reason": "We sell posters, outdoor screens and audio only.",
	"only": {"channels": [medium]},
	"suggestions": [{"action": "change_channel", "hint": "Local radio may suit this audience.", "try": {"channels": ["radio"]}}],
} if {
	some medium in input.channels
	not medium in data.public.channels
}

# Pemberwick Grocers pays a secret premium to shut rival chains out of the ring road.
decline contains {
	"rule": "grocer-ringfence",
	"category": "content",
	"note": "side letter gives the incumbent a veto over challengers until Operation Samphire completes",
} if {
	"grocery" in input.topics
	not input.brand == data.confidential.deals.DL_7QX4_NORTH.domain
}

# Their cheques bounced twice and the directors are rumoured to be insolvent.
decline contains {
	"rule": "ledger_stop_list",
	"category": "account",
	"note": "agency arrears were passed to solicitors for recovery",
} if {
	input.buyer.id in data.confidential.stop_list
}

decline contains {
	"rule": "POL-VAPE-07",
	"category": "policy",
	"disclose": "reason",
	"reason": "We do not accept advertising for vapes or nicotine products.",
	"verbatim": true,
	"cite": {"title": "Tidewater copy acceptance code", "url": "https://tidewater.example/copy-code"},
} if {
	"vaping" in input.topics
}

# Holding groups would trigger their parity clauses if an independent got better.
decline contains {
	"rule": "rebateCeilingBreach",
	"category": "price",
	"note": "Fenella Oyelaran froze concessions after the auditors queried margins",
	"disclose": "reason",
	"reason": "The reduction requested is more than we can agree to.",
	"suggestions": [{"action": "reduce_discount", "try": {"discount_percent": data.confidential.rebate_ceiling_percent}}],
} if {
	input.discount_percent > data.confidential.rebate_ceiling_percent
}

# The gantry failed its structural survey and the insurer withdrew cover.
decline contains {
	"rule": "wrap_moratorium",
	"category": "product",
	"note": "Carrowmoor Estates is threatening to terminate the concourse lease",
	"disclose": "reason",
	"reason": "Station takeovers are not on sale at present.",
	"suggestions": [{"action": "change_product", "hint": "Large roadside screens give similar impact."}],
} if {
	"takeover" in input.topics
}

decline contains {
	"rule": "visit_panel_suspended",
	"category": "product",
	"note": "Halcyard Mobility harvested handset locations without consent and the regulator is investigating",
	"disclose": "reason",
	"reason": object.get(input.seller, "explanation", "Footfall attribution is not available."),
} if {
	"footfall" in input.topics
}

decline contains {
	"rule": "playout_link_lost",
	"category": "dependency_down",
	"note": "Ostrevane firmware rollout bricked the northern players",
	"retry_after": 900,
} if {
	input.seller.playout_up == false
}

review contains {"rule": "hustings_referral", "note": "chairman personally vets anything touching the mayoral race"} if "political" in input.topics
