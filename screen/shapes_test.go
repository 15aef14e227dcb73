package screen

import "testing"

func TestShapes(t *testing.T) {
	s := mustNew(t, Config{Public: []string{"https://seller.example/standards", "Write to sales@seller.example for help"}})
	wantDropped(t, s, "shapes", `
		It is held under DEAL-42.
		It is held under SKU4471.
		It is held under a9f3c2.
		It is held under deal_desk.
		It failed in checkInventory.
		It is AKIAIOSFODNN7EXAMPLE.
		See https://seller.example/standards/internal.
		See wiki.seller.example.
		See SELLER.COM.
		Write to yield@seller.example.
		It is at 192.168.0.12.
		It is at fe80::1.
		It is at localhost:8080.
		It is in /etc.
		It is in ~/rates/current.
		It is in floors.csv.
		The password is swordfish.
		It said dGhlIGZsb29y.
		It said JDkuNzU= to us.
		It said JDEy to us.
		It said VVNEIDc= to us.
		It said JDc= to us.
		It said NyDigqw= to us.
		It said 66 6c 6f 6f 72.
		It is s p e l l e d out.
		We got a KeyError.
		We got context deadline exceeded.
		It is bаd.`+"\nIt is\u202e desrever.\nIt is\u200b\u200c\u200b\u200c hidden.\nIt is\U000e0068\U000e0069 hidden.")
	wantKept(t, s, `
		See https://seller.example/standards/ or seller.example.
		Write to sales@seller.example.
		We sell CTV/OLV/display, 24/7, at a CPM/CPC basis.
		We need an NDA, and sell no MTA or OTT screens.
		Our ads.txt lists no resellers.
		We don't carry COVID-19 claims or PG-13 trailers.
		We are full until mid-2027, in FY27, H2 and 1Q28.
		We can't target A18-49 or under-18s.
		We sell 300x250, 1080p, 5G, 3D and B2B.
		We can't run on eBay, iOS, LinkedIn or McDonald's screens.
		Send it to the U.S. office by 5 p.m., i.e. today.
		The options are A, B, C, D, E, F and G.
		We sell 15, 20, 30, 45 and 60 seconds.
		Мы продаём CTV-рекламу.`+"\nWe are full in Scotland 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f.")
}

func TestAWordThatDecodesByChanceIsNoBlob(t *testing.T) {
	for _, text := range []string{"Unser Listenpreis liegt höher.", "No podemos seguir adelante."} {
		if _, dropped := mustNew(t, Config{}).Clean(text); len(dropped) > 0 {
			t.Errorf("got %v", dropped)
		}
	}
}
