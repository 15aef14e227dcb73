package composer_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/demur-go/demur/composer"
)

// FuzzDecide drives the call parser, the request decoder and all that follows them.
func FuzzDecide(f *testing.F) {
	for _, c := range readCorpus(f).Cases {
		f.Add([]byte(c.Call))
	}
	f.Add([]byte(`{"media_buy_id": "m", "packages": [{"package_id": "a", "budget": 5, "bidding": {"max_bid": 2}}], "new_packages": [{"product_id": "b"}]}`))
	decider := newComposer(f, harborlight, composer.Options{})
	f.Fuzz(func(t *testing.T, data []byte) {
		call, err := composer.ParseCall(data)
		if err != nil {
			return
		}
		call.Explain = true
		answer, err := decider.Decide(t.Context(), call)
		if err != nil {
			return
		}
		if _, err := json.Marshal(answer); err != nil {
			t.Fatal(err)
		}
		if needsResponse := answer.Outcome == composer.Declined || answer.Outcome == composer.Error; needsResponse != (answer.Response != nil) {
			t.Fatalf("got %s", encode(answer))
		}
		for _, explanation := range answer.Explain {
			if strings.Contains(explanation.Failure, "panic") {
				t.Fatal(explanation.Failure)
			}
		}
	})
}
