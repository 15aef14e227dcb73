package rulebook

decline contains {
	"rule": "discount_cap_by_tier",
	"category": "price",
	"note": sprintf("cap %v", [cap]),
	"disclose": "reason",
	"reason": "We cannot offer a discount of that size.",
	"suggestions": [{"action": "reduce_discount"}],
} if {
	cap := lowest(data.confidential.discount_caps[tier])
	input.discount_percent > cap
	not waived("discount_cap_by_tier")
}

default tier := "standard"

tier := input.buyer.tier if flight_rows(data.confidential.discount_caps[input.buyer.tier]) != []
