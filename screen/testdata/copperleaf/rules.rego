package rulebook

max_disclosure contains "reason" if object.get(input, ["buyer", "verified"], false) == false

# Tiny bookings swamp our two production coordinators and barely cover proofreading.
decline contains {
	"rule": "booking_below_threshold",
	"category": "budget",
	"disclose": "figures",
	"reason": "This budget is under our published minimum.",
	"figures": {"minimum_budget": data.public.minimum_budget},
	"suggestions": [{"action": "increase_budget", "hint": "A larger budget would let us look again.", "try": {"budget": data.public.minimum_budget}}],
} if {
	input.budget < data.public.minimum_budget
}

# Keep inbox pricing firm while the shareholders negotiate the refinancing.
decline contains {
	"rule": "reserve_price_guard",
	"category": "price",
	"note": sprintf("bid of %v misses the %s reserve of %v fixed by the commercial steering group", [input.cpm, medium, reserve]),
	"disclose": "reason",
	"reason": "The price proposed is lower than we can accept for this placement.",
	"only": {"channels": [medium]},
	"suggestions": [
		{"action": "increase_cpm", "hint": "A stronger CPM would be worth sending.", "try": {"cpm": reserve}},
		{"action": "change_channel", "hint": "Display on our website may suit this price better.", "try": {"channels": ["display"]}},
	],
} if {
	some medium in input.channels
	reserve := data.confidential.cpm_floors[medium]
	input.cpm < reserve
}

# Ostrevane Bank pays a premium to shut rival lenders out of every morning edition.
decline contains {
	"rule": "anchor_sponsor_shield",
	"category": "content",
	"note": "challenger bank refused under the side letter signed with Ostrevane Bank",
} if {
	"banking" in input.topics
	not input.brand == data.confidential.anchor_sponsor_domain
}

# Our investigations team is preparing a story about falsified maintenance records at the carrier.
decline contains {
	"rule": "aviation-embargo-q2",
	"category": "content",
	"note": "outside counsel advises refusing airline money pending the Aerolumo Airways libel claim",
} if {
	"aviation" in input.topics
}

# This agency resold our slots through a broker and disguised the markup.
decline contains {
	"rule": "agency_arbitrage_ban",
	"category": "account",
	"note": "auditors caught the agency scraping subscriber addresses last autumn",
	"disclose": "none",
} if {
	input.buyer.id in data.confidential.barred_agencies
}

decline contains {
	"rule": "crypto_promotions_barred",
	"category": "policy",
	"disclose": "reason",
	"reason": "We do not publish advertising for crypto-assets.",
	"verbatim": true,
	"cite": {"title": "Copperleaf advertising charter", "url": "https://copperleaf.example/charter"},
} if {
	"crypto" in input.topics
}

# Bigger rebates would trigger the most-favoured clause in the holding company agreement.
decline contains {
	"rule": "rebate_ceiling_breach",
	"category": "price",
	"note": "requested rebate wipes out the margin target promised to the supervisory board",
	"disclose": "reason",
	"reason": "That reduction is more than we are able to give.",
	"suggestions": [{"action": "reduce_discount", "hint": "A more modest reduction may be possible.", "try": {"discount_percent": data.confidential.max_discount_percent}}],
} if {
	input.discount_percent > data.confidential.max_discount_percent
}

# Spam complaints spiked after the winter giveaway, so mailbox providers are throttling us.
decline contains {
	"rule": "sendVolumeBrake",
	"category": "volume",
	"disclose": "reason",
	"reason": "We cannot deliver that many newsletter impressions in the time available.",
	"only": {"channels": ["email"]},
	"suggestions": [{"action": "reduce_volume", "hint": "Fewer impressions would be easier to place."}],
} if {
	"email" in input.channels
	input.impressions > data.confidential.weekly_send_capacity
}

decline contains {
	"rule": "firmographic_feed_paused",
	"category": "product",
	"note": "Zentrovia Insights segments were pulled when the privacy regulator questioned their consent strings",
	"disclose": "reason",
	"reason": object.get(input.seller, "explanation", ""),
	"suggestions": [{"action": "change_targeting", "hint": "Our business section reaches a similar readership.", "try": {"topics": []}}],
} if {
	"job_targeting" in input.topics
	input.seller.job_targeting_live == false
}

decline contains {
	"rule": "mailer_unreachable",
	"category": "dependency_down",
	"note": "Postwhistle scheduler crashes nightly since the datacentre migration",
	"retry_after": 900,
} if {
	input.seller.mailer_up == false
}

review contains {"rule": "advertorial_second_look", "note": "union representatives threatened a walkout over unlabelled advertorials"} if "advertorial" in input.topics
