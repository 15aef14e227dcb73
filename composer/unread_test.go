package composer_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/demur-go/demur/composer"
	"github.com/demur-go/demur/internal/model/modeltest"
)

func modelReader(t *testing.T, handle func(http.ResponseWriter, modeltest.Call)) *composer.Model {
	return &composer.Model{URL: modeltest.New(t, handle).URL, Name: "fake", Read: true}
}

func modelIsDown(w http.ResponseWriter, _ modeltest.Call) { w.WriteHeader(http.StatusNotFound) }

func TestNothingGoesAheadUnread(t *testing.T) {
	strict, optional := modelReader(t, modelIsDown), modelReader(t, modelIsDown)
	optional.ReadOptional = true
	closed, open := newComposer(t, harborlight, composer.Options{Model: strict}), newComposer(t, harborlight, composer.Options{Model: optional})
	const harmless, declined, reviewed = `"ask": "More reach."`, `"ask": "Make us the sole sponsor."`, `"ask": "Now for a prescription drug."`
	for _, c := range []struct {
		call    string
		without composer.Outcome
		isHeld  bool
	}{
		{brief("Shoes."), composer.Proceed, true},
		{brief("A prescription drug."), composer.Review, true},
		{`"request": {"buying_mode": "refine", "refine": [{"scope": "request", "ask": "More reach."}]}`, composer.Proceed, true},
		{refine(harmless, declined), composer.Mixed, true},
		{refine(reviewed, declined), composer.Review, true},
		{brief("A casino."), composer.Declined, false},
		{refine(declined), composer.Declined, false},
		{`"request": {"adcp_version": "3.0", "brief": "A casino."}`, composer.Error, false},
		{`"request": {"buying_mode": "wholesale"}`, composer.Proceed, false},
		{refine(`"action": "finalize"`), composer.Proceed, false},
	} {
		call := `{"explain": true, ` + c.call + `}`
		if got := decide(t, open, call); got.Outcome != c.without {
			t.Errorf("with an optional reader, %s got %s", c.call, encode(got))
		}
		got := decide(t, closed, call)
		cause := got.Explain[len(got.Explain)-1].Failure
		switch {
		case !c.isHeld && (got.Outcome != c.without || cause != ""):
			t.Errorf("%s needs no reading, but got %s", c.call, encode(got))
		case c.isHeld && (at(got, errorCode) != `"SERVICE_UNAVAILABLE"` || got.Results != nil || !strings.HasPrefix(cause, "model reader: ")):
			t.Errorf("%s got %s", c.call, encode(got))
		}
	}
}

func TestALateReadingDecidesTheRetry(t *testing.T) {
	release := make(chan struct{})
	late := modelReader(t, func(w http.ResponseWriter, _ modeltest.Call) {
		<-release
		modeltest.Reply(w, `{"yes": true, "topics": [{"quote": "crossover", "name": "automotive"}]}`)
	})
	late.Wait = 20 * time.Millisecond
	decider := newComposer(t, harborlight, composer.Options{Model: late, Store: openStore(t)})
	call := keyed("a", "Our new crossover.", "1")
	got := decide(t, decider, call)
	close(release)
	if at(got, errorCode) != `"SERVICE_UNAVAILABLE"` || at(got, "response.adcp_error.retry_after") != "30" {
		t.Fatalf("got %s", encode(got))
	}
	for tries := 0; got.Outcome == composer.Error && tries < 1000; tries++ {
		time.Sleep(10 * time.Millisecond)
		got = decide(t, decider, call)
	}
	if got.Outcome != composer.Declined {
		t.Errorf("the retry got %s", encode(got))
	}
}

func TestTheRetryIsNotAskedForWhileAnUnusableReplyIsRemembered(t *testing.T) {
	confused := modelReader(t, func(w http.ResponseWriter, call modeltest.Call) {
		if strings.Contains(call.Last, "puzzle") {
			modeltest.Reply(w, "I would rather not.")
			return
		}
		modelIsDown(w, call)
	})
	decider := newComposer(t, harborlight, composer.Options{Model: confused})
	for _, call := range []string{brief("A puzzle."), brief("A puzzle."), refine(`"ask": "More."`, `"ask": "A puzzle."`, `"ask": "Less."`)} {
		got := decide(t, decider, "{"+call+"}")
		if seconds, _ := strconv.Atoi(at(got, "response.adcp_error.retry_after")); seconds < 300 || seconds > 600 {
			t.Errorf("%s got %s", call, encode(got))
		}
	}
}

func TestAFailingReaderGivesNoFreeProbes(t *testing.T) {
	decider := newComposer(t, harborlight, composer.Options{Model: modelReader(t, modelIsDown), Store: openStore(t)})
	for cpm := 60.0; cpm > 52; cpm-- {
		if got := decide(t, decider, offer("prober", cpm)); at(got, errorCode) != `"SERVICE_UNAVAILABLE"` {
			t.Fatalf("%v got %s", cpm, encode(got))
		}
	}
	for _, cpm := range []float64{38.49, 38.51} {
		if got := decide(t, decider, offer("prober", cpm)); at(got, errorCode) != `"RATE_LIMITED"` {
			t.Errorf("%v got %s", cpm, encode(got))
		}
	}
}
