package rulebook_test

test_a_cut_needs_notice if {
	"cut_notice_short" in fired with input as {
		"task": "update_media_buy",
		"budget": 8,
		"previous_budget": 9,
		"flight": {"lead_days": 13},
	}
		with data.public as {"spend_cut_notice_days": 14}

	not "cut_notice_short" in fired with input as {
		"task": "update_media_buy",
		"budget": 8,
		"previous_budget": 9,
		"flight": {"lead_days": 14},
	}
		with data.public as {"spend_cut_notice_days": 14}
}

test_a_rise_needs_none if {
	not "cut_notice_short" in fired with input as {
		"task": "update_media_buy",
		"budget": 10,
		"previous_budget": 9,
		"flight": {"lead_days": 1},
	}
		with data.public as {"spend_cut_notice_days": 14}
}

test_a_proposal_may_shrink if {
	not "cut_notice_short" in fired with input as {
		"task": "refine_proposals",
		"budget": 8,
		"previous_budget": 9,
		"flight": {"lead_days": 1},
	}
		with data.public as {"spend_cut_notice_days": 14}
}
