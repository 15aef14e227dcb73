package composer_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/demur-go/demur/composer"
)

// declineAll answers call(n) for ever new n, and fails unless each is declined.
func declineAll(b *testing.B, options composer.Options, call func(n int) string) {
	decider := newComposer(b, harborlight, options)
	var count atomic.Int64
	b.ReportAllocs()
	b.SetParallelism(8)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if answer := decide(b, decider, call(int(count.Add(1)))); answer.Outcome != composer.Declined {
				b.Errorf("got %s", encode(answer))
				return
			}
		}
	})
}

func threeFaults(n int) string {
	return fmt.Sprintf("Our budget is $%d for connected TV at a $%.2f CPM, and we need a %d%% discount.", 1000+n%23993, 5+float64(n*7919%3300)/100, 13+n%40)
}

func BenchmarkDecline(b *testing.B) {
	call := func(n int) string {
		return fmt.Sprintf(`{"buyer": {"id": "buyer-%d.example", "tier": "standard"}, %s}`, n%100_000, brief(threeFaults(n)))
	}
	b.Run("no store", func(b *testing.B) { declineAll(b, composer.Options{}, call) })
	b.Run("SQLite", func(b *testing.B) {
		opened, err := composer.OpenStore(b.Context(), filepath.Join(b.TempDir(), "demur.db"), composer.StoreOptions{})
		if err != nil {
			b.Fatal(err)
		}
		defer opened.Close()
		declineAll(b, composer.Options{Store: opened}, call)
	})
}

func BenchmarkRefinements(b *testing.B) {
	for _, count := range []int{1, 25} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			declineAll(b, composer.Options{}, func(n int) string {
				entries := make([]string, count)
				for i := range entries {
					entries[i] = fmt.Sprintf(`"constraints": {"total_budget": {"max": %d, "currency": "USD"}}, "ask": "Give us %d%% off."`, 1000+(n*count+i)%23993, 13+i)
				}
				return "{" + refine(entries...) + "}"
			})
		})
	}
}

func BenchmarkBriefLength(b *testing.B) {
	const paragraph = "We are launching a range of trail shoes for adults 25-54 in the US and Canada, and want trusted outdoor contexts. " +
		"Creative is ready in 15s and 30s. Please avoid casino content, and send your proposal by Friday. "
	for _, times := range []int{5, 50, 500} {
		filler := strings.Repeat(paragraph, times)
		b.Run(fmt.Sprint(len(filler), " bytes"), func(b *testing.B) {
			declineAll(b, composer.Options{}, func(n int) string { return `{"brief": "` + filler + threeFaults(n) + `"}` })
		})
	}
}
