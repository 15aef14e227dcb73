package relay

import (
	"slices"

	"github.com/demur-go/demur/composer"
	"github.com/demur-go/demur/screen"
	"github.com/demur-go/demur/server/internal/gateway/known"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

// exclude removes the products that the rules ruled out, and the proposals that rest on one. A
// product goes if any of its channels is out, since a purchase of it would be declined.
func exclude(payload *rawjson.Value, out composer.Exclusion, memory known.View, generic screen.Text) {
	isOut := func(id string) bool {
		return slices.Contains(out.Products, id) ||
			slices.ContainsFunc(memory.Channels(id), func(channel string) bool { return slices.Contains(out.Channels, channel) })
	}
	namesOne := func(holder *rawjson.Value) bool { return isOut(holder.Get("product_id").Text()) }
	products, proposals := payload.Get("products"), payload.Get("proposals")
	remove(products, namesOne)
	remove(proposals, func(proposal *rawjson.Value) bool {
		lines := slices.Concat(proposal.Get("allocations").Items(), proposal.Get("commercial_terms", "purchases").Items())
		return slices.ContainsFunc(lines, namesOne)
	})
	remove(payload.Get("purchase_continuation", "product_ids"), func(id *rawjson.Value) bool { return isOut(id.Text()) })
	if proposals.Len() == 0 {
		payload.Delete("proposals")
	}

	// request_proposals has no empty answer, so one that is left with nothing to offer is a rejection.
	if outcome := payload.Get("outcome").Text(); outcome == "proposed" && proposals.Len() == 0 || outcome != "" && products.Len() == 0 {
		payload.Rewrite(func(key string, value *rawjson.Value) *rawjson.Value {
			if key == "adcp_version" || key == "replayed" {
				return value
			}
			return nil
		})
		payload.Set("status", "completed")
		payload.Set("outcome", "rejected")
		payload.Set("reason", generic)
	}
}

func remove(list *rawjson.Value, unwanted func(*rawjson.Value) bool) {
	list.Rewrite(func(_ string, item *rawjson.Value) *rawjson.Value {
		if unwanted(item) {
			return nil
		}
		return item
	})
}
