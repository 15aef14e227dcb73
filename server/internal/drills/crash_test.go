package drills

import (
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"reflect"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
)

// answers holds what callers were told, by the number of the call.
type answers struct {
	mu   sync.Mutex
	told map[int]reply
	sent atomic.Int64
}

// load sends keyed calls on 16 connections until the service goes, and calls interrupt after some answers.
func (a *answers) load(t *testing.T, s *service, after int, interrupt func()) {
	var answered atomic.Int64
	together(16, func(int) {
		for range 5000 {
			n := int(a.sent.Add(1))
			got, err := s.decide(keyed(n))
			if err != nil {
				return
			}
			if got.Outcome != "declined" && got.Outcome != "proceed" {
				t.Errorf("call %d: got %+v", n, got)
				return
			}
			a.mu.Lock()
			a.told[n] = got
			a.mu.Unlock()
			if answered.Add(1) == int64(after) {
				interrupt()
			}
		}
	})
	if answered.Load() < int64(after) {
		t.Fatalf("only %d calls were answered", answered.Load())
	}
}

// verify finds each answer in the ledger, and has it replayed word for word.
func (a *answers) verify(t *testing.T, s *service) {
	var next atomic.Int64
	together(8, func(int) {
		for n := next.Add(1); n <= a.sent.Load() && !t.Failed(); n = next.Add(1) {
			want, answered := a.told[int(n)]
			if !answered {
				continue
			}
			if entry, err := s.do(http.MethodGet, "/v1/decisions/"+want.DecisionID, ""); err != nil || entry.Outcome != want.Outcome {
				t.Errorf("call %d: the ledger gives %+v, %v", n, entry, err)
			}
			got, err := s.decide(keyed(int(n)))
			delete(got.Response, "replayed")
			if want.Replayed = true; err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("call %d: got %+v, %v; want %+v", n, got, err, want)
			}
		}
	})
}

func TestEveryAnswerSurvivesTwentyKills(t *testing.T) {
	flags := []string{"--rulebook", harborlight, "--store", filepath.Join(t.TempDir(), "demur.db")}
	random := rand.New(rand.NewPCG(1, 2))
	all := answers{told: map[int]reply{}}
	for range 20 {
		s := serve(t, flags...)
		all.load(t, s, 50+random.IntN(200), s.kill)
	}
	all.verify(t, serve(t, flags...))
	t.Logf("%d answers from 20 killed processes were looked up and replayed", len(all.told))
}

func TestSIGTERMUnderLoadEndsCleanly(t *testing.T) {
	flags := []string{"--rulebook", harborlight, "--store", filepath.Join(t.TempDir(), "demur.db")}
	s := serve(t, flags...)
	all := answers{told: map[int]reply{}}
	all.load(t, s, 200, func() { _ = s.process.Signal(syscall.SIGTERM) })
	must(t, s.wait())
	all.verify(t, serve(t, flags...))
}
