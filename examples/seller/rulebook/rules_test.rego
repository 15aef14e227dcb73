package rulebook_test

import data.rulebook

fired(facts) := {decline.rule | some decline in declines} if {
	declines := rulebook.decline with input as object.union({"channels": [], "topics": []}, facts)
}

test_small_order_is_declined if fired({"budget": 4999}) == {"minimum_order_value"}

test_offer_under_the_floor_is_declined if fired({"channels": ["ctv"], "cpm": 41}) == {"channel_rate_floor"}

test_gambling_is_declined if fired({"topics": ["gambling"]}) == {"no_gambling"}

test_offer_at_the_limits_goes_ahead if fired({"budget": 5000, "channels": ["ctv"], "cpm": 41.5}) == set()
