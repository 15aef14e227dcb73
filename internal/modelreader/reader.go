// Package modelreader has a model read facts from a buyer's text. The model sees that text and the
// topics' names, and no secret. What it says is kept only where the text bears it out.
package modelreader

import (
	"context"
	"errors"
	"time"

	"github.com/demur-go/demur/internal/facts"
	"github.com/demur-go/demur/internal/model"
)

// Reader is safe for concurrent use.
type Reader struct{}

// New returns a reader that waits no longer than wait for a text. Zero means until it is read.
func New(_ *model.Client, _ []string, _ time.Duration) *Reader { return &Reader{} }

// Read returns the facts in text. Its errors are safe to log, and mean only that nothing was read.
func (r *Reader) Read(context.Context, string, time.Time) (facts.Stated, error) {
	return facts.Stated{}, errors.New("the model reader is not built yet")
}

// Close stops the readings in progress.
func (r *Reader) Close() {}
