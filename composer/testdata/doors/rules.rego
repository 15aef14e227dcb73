package rulebook

max_disclosure contains object.get(input.buyer, "cap", "figures")

decline contains {
	"rule": "r_small",
	"category": "budget",
	"disclose": "figures",
	"figures": {"minimum_budget": data.public.minimum_budget},
	"suggestions": [{"action": "increase_budget", "try": {"budget": data.public.minimum_budget}}],
} if {
	input.budget < data.public.minimum_budget
}

decline contains {
	"rule": "r_large",
	"category": "budget",
	"disclose": "reason",
	"suggestions": [{"action": "reduce_budget", "try": {"budget": data.public.maximum_budget}}],
} if {
	input.budget > data.public.maximum_budget
}

decline contains {
	"rule": "r_cheap",
	"category": "price",
	"disclose": "figures",
	"figures": {"floor": floor},
	"only": {"channels": [channel]},
	"suggestions": [{"action": "increase_cpm", "try": {"cpm": floor}}],
} if {
	some channel in input.channels
	floor := data.confidential.floors[channel]
	input.cpm < floor
}

decline contains {
	"rule": "r_soon",
	"category": "flight",
	"disclose": "reason",
	"suggestions": [{"action": "change_dates"}],
} if {
	input.flight.lead_days < data.public.lead_days
}

decline contains {
	"rule": "r_gone",
	"category": "product",
	"disclose": "reason",
	"only": {"products": [product]},
	"suggestions": [{"action": "change_product", "try": {"products": ["finale_spot"]}}],
} if {
	some product in input.products
	product in data.confidential.sold_out
}

decline contains {"rule": "r_abroad", "category": "geography", "disclose": "reason"} if "KP" in input.countries

decline contains {"rule": "r_smoke", "category": "policy", "disclose": "reason"} if "tobacco" in input.topics

decline contains {"rule": "r_cars", "category": "content"} if "automotive" in input.topics

decline contains {"rule": "r_late", "category": "account"} if input.buyer.id in data.confidential.held

decline contains {"rule": "r_high", "category": "price"} if input.cpm > 500

decline contains {"rule": "r_unsaid", "category": "account"} if {
	"dooh" in input.channels
	input.cpm < 9
}

decline contains {"rule": "r_busy", "category": "capacity", "retry_after": 3600} if input.seller.busy == true

decline contains {"rule": "r_trial", "category": "volume", "disclose": "reason", "shadow": true} if input.impressions > 1000

decline contains {
	"rule": "r_live",
	"category": "product",
	"disclose": "reason",
	"reason": input.seller.says,
} if {
	is_string(input.seller.says)
}

decline contains {"rule": "r_broken", "category": "terms"} if 1 / input.seller.divisor > 1

review contains {"rule": "r_medicine"} if "pharma" in input.topics
