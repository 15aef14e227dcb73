package composer

import (
	"maps"
	"slices"
	"strings"

	"github.com/demur-go/demur/internal/rules"
)

// sayableVoice keeps a secret that was typed into seller.voice out of the model's prompt.
func sayableVoice(book *rules.Book) string { return withoutSecrets(book, book.Seller.Voice) }

// sayableTopics leaves out a topic that is named after a secret, which the model must not see.
func sayableTopics(book *rules.Book) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(book.Topics)), func(topic string) bool {
		return withoutSecrets(book, strings.ReplaceAll(topic, "_", " ")) == ""
	})
}

// withoutSecrets is a milder screen, for text that is meant for a model. A voice is all orders and
// talk of wording, which no buyer should get and a model should.
func withoutSecrets(book *rules.Book, text string) string {
	cleaned, dropped := book.Screen.Clean(text)
	kept := []string{cleaned.String()}
	for _, finding := range dropped {
		if slices.Contains([]string{"machinery", "promise", "instruction"}, finding.Check) {
			kept = append(kept, finding.Sentence)
		}
	}
	return strings.TrimSpace(strings.Join(kept, " "))
}
