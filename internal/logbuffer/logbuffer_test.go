package logbuffer

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"
)

type writes []string

func (w *writes) Write(data []byte) (int, error) {
	*w = append(*w, string(data))
	return len(data), nil
}

func TestLinesAreGatheredUntilAWarningOrAMomentLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got writes
		logger := zerolog.New(New(&got))
		logger.Info().Send()
		logger.Warn().Send()
		logger.Info().Send()
		logger.Info().Send()
		time.Sleep(maxDelay)
		synctest.Wait()
		const info, warn = `{"level":"info"}` + "\n", `{"level":"warn"}` + "\n"
		if want := (writes{info + warn, info + info}); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
