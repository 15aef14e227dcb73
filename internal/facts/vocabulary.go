package facts

// The AdCP tasks that demur judges.
const (
	GetProducts      = "get_products"
	RequestProposals = "request_proposals"
	RefineProposals  = "refine_proposals"
	CreateMediaBuy   = "create_media_buy"
	UpdateMediaBuy   = "update_media_buy"
	BuyProducts      = "buy_products"
	AcceptProposal   = "accept_proposal"
)

// Tasks lists the values of the fact `task`.
var Tasks = []string{
	GetProducts, RequestProposals, RefineProposals, CreateMediaBuy, UpdateMediaBuy, BuyProducts, AcceptProposal,
}

// Channels lists AdCP's media channels.
var Channels = []string{
	"display", "olv", "social", "search", "ctv", "linear_tv", "radio", "streaming_audio", "podcast",
	"dooh", "ooh", "print", "cinema", "email", "gaming", "retail_media", "influencer", "affiliate",
	"product_placement", "sponsored_intelligence",
}

// Dimensions lists the parts of a refinement that a seller can declare support for.
var Dimensions = []string{"total_budget", "cpm", "impressions", "flight", "product_changes", "alternatives", "criteria"}
