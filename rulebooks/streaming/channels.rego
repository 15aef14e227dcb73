package rulebook

decline contains {
	"rule": "channel_unlisted",
	"category": "channel",
	"disclose": "reason",
	"only": {"channels": [channel]},
	"suggestions": [{"action": "change_channel", "try": {"channels": sold}}],
} if {
	sold := data.public.channels
	some channel in input.channels
	not channel in sold
	not waived("channel_unlisted")
}
