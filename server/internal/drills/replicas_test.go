package drills

import (
	"fmt"
	"net/http"
	"os/exec"
	"sync/atomic"
	"testing"
)

func offer(cpm int) string {
	return fmt.Sprintf(`{"buyer": {"id": "prober.example"}, "request": {"buying_mode": "brief", "brief": "$90,000 on connected TV at a $%d CPM."}}`, cpm)
}

func TestTwoReplicasShareOnePostgreSQLThroughItsRestart(t *testing.T) {
	flags := []string{"--rulebook", harborlight, "--store", setting(t, "DEMUR_TEST_POSTGRES")}
	database := func(action string) {
		if output, err := exec.Command(setting(t, "DEMUR_TEST_POSTGRES_CTL"), action).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", action, err, output)
		}
	}
	replicas := []*service{serve(t, flags...), serve(t, flags...)}

	// The same call reaches both replicas at once: one decides, and the other replays.
	all := answers{told: map[int]reply{}}
	for range 50 {
		n := int(all.sent.Add(1))
		var got [2]reply
		together(2, func(i int) { got[i], _ = replicas[i].decide(keyed(n)) })
		if got[0].DecisionID == "" || got[0].DecisionID != got[1].DecisionID || got[0].Replayed == got[1].Replayed {
			t.Fatalf("got %+v", got)
		}
		delete(got[0].Response, "replayed")
		all.told[n] = got[0]
	}

	// The rulebook allows 8 probes, however they are spread.
	probes := 0
	for cpm := 10; cpm < 30 && replicas[cpm%2].mustDecide(t, offer(cpm)).code() != "RATE_LIMITED"; cpm++ {
		probes++
	}
	if probes != 8 {
		t.Errorf("%d probes were answered, want 8", probes)
	}

	database("stop")
	for _, replica := range replicas {
		got := replica.mustDecide(t, `{"buying_mode": "brief", "brief": "$90,000 for display."}`)
		if got.code() != "SERVICE_UNAVAILABLE" {
			t.Errorf("with no database, got %+v", got)
		}
		eventually(t, "it is not ready", func() bool { return replica.status("/readyz") == http.StatusServiceUnavailable })
	}
	database("start")
	awaitReady(t, replicas)

	// The database crashes under load: a call is answered for good, or gets a transient error.
	var transient atomic.Int64
	var restarted atomic.Bool
	loaded := make(chan struct{})
	go func() {
		defer close(loaded)
		together(8, func(worker int) {
			for tries := 0; tries < 20_000 && !restarted.Load(); tries++ {
				n := int(all.sent.Add(1))
				switch got, err := replicas[worker%2].decide(keyed(n)); {
				case got.code() == "SERVICE_UNAVAILABLE":
					transient.Add(1)
				case err == nil && (got.Outcome == "declined" || got.Outcome == "proceed"):
					all.mu.Lock()
					all.told[n] = got
					all.mu.Unlock()
				default:
					t.Errorf("call %d: got %+v, %v", n, got, err)
					return
				}
			}
		})
	}()
	eventually(t, "the load is on", func() bool { return all.sent.Load() > 300 })
	database("crash")
	awaitReady(t, replicas)
	restarted.Store(true)
	<-loaded

	for _, replica := range replicas {
		all.verify(t, replica)
		if got := replica.mustDecide(t, offer(33)); got.code() != "RATE_LIMITED" {
			t.Errorf("the probe count was lost: %+v", got)
		}
	}
	t.Logf("%d answers were replayed by both replicas; %d calls got a transient error during the crash", len(all.told), transient.Load())
}

func awaitReady(t *testing.T, replicas []*service) {
	t.Helper()
	for _, replica := range replicas {
		eventually(t, "it is ready", func() bool { return replica.status("/readyz") == http.StatusOK })
	}
}
