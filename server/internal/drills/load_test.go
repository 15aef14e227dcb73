package drills

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
)

func TestReloadingUnderLoadFailsNoRequest(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(harborlight)))
	data, err := os.ReadFile(filepath.Join(folder, "data.yaml"))
	must(t, err)
	s := serve(t, "--rulebook", folder, "--store", filepath.Join(t.TempDir(), "demur.db"), "--reload-every", "0")
	const call = `{"buyer": {"tier": "standard"}, "request": {"buying_mode": "brief", "brief": "$8k for display."}}`

	var done atomic.Bool
	var answered atomic.Int64
	loaded := make(chan struct{})
	go func() {
		defer close(loaded)
		together(8, func(int) {
			for tries := 0; tries < 100_000 && !done.Load(); tries++ {
				if got, err := s.decide(call); err != nil || got.Outcome != "declined" {
					t.Errorf("got %+v, %v", got, err)
					return
				}
				answered.Add(1)
			}
		})
	}()
	defer func() {
		done.Store(true)
		<-loaded
		t.Logf("%d calls were answered across 10 reloads and 10 refusals", answered.Load())
	}()

	for minimum := 31; minimum <= 40; minimum++ {
		must(t, os.WriteFile(filepath.Join(folder, "data.yaml"), data[:len(data)/2], 0o644))
		if got, err := s.do(http.MethodPost, "/v1/admin/reload", ""); got.Status != http.StatusConflict {
			t.Fatalf("half a file: got %+v, %v", got, err)
		}
		edited := strings.Replace(string(data), "25000", fmt.Sprint(minimum, "000"), 1)
		must(t, os.WriteFile(filepath.Join(folder, "data.yaml"), []byte(edited), 0o644))
		must(t, s.process.Signal(syscall.SIGHUP))
		eventually(t, "the new minimum is stated", func() bool {
			return strings.Contains(fmt.Sprint(s.mustDecide(t, call).Response), fmt.Sprint(minimum, ",000"))
		})
	}
}

func TestTenTimesTheConcurrencyLimitIsShedInBoundedMemory(t *testing.T) {
	const limit, callsEach, maxMegabytes = 64, 5, 400
	// Many small values are the costliest thing to decode.
	large := `{"seller": {"x": [` + strings.Repeat(`{"a":1},`, 125_000) + `{}]}, "request": {"buying_mode": "brief", "brief": "$8k for display."}}`
	s := serve(t, "--rulebook", harborlight, "--store", filepath.Join(t.TempDir(), "demur.db"), "--max-concurrent", strconv.Itoa(limit))

	var answered, shed atomic.Int64
	together(10*limit, func(worker int) {
		for i := range callsEach {
			call := keyed(worker*callsEach + i)
			if worker%32 == 0 {
				call = large
			}
			switch got, err := s.decide(call); {
			case err == nil && (got.Outcome == "declined" || got.Outcome == "proceed"):
				answered.Add(1)
			case err == nil && got.Status == http.StatusServiceUnavailable && got.RetryAfter != "" && got.Error != "":
				shed.Add(1)
			case err != nil && call == large:
				shed.Add(1) // The connection may close while the rest of a shed body is still being sent.
			default:
				t.Errorf("got %+v, %v", got, err)
				return
			}
		}
	})
	if answered.Load() < limit || shed.Load() == 0 || s.mustDecide(t, keyed(1_000_000)).code() != "" {
		t.Errorf("%d calls were answered and %d shed, or the service did not recover", answered.Load(), shed.Load())
	}

	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Pid))
	if err != nil {
		t.Skip("peak memory is read on Linux only")
	}
	kilobytes, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	if err != nil || kilobytes > maxMegabytes<<10 {
		t.Errorf("the peak was %d kB, %v", kilobytes, err)
	}
	t.Logf("%d connections: %d calls answered, %d shed, peak memory %d MB", 10*limit, answered.Load(), shed.Load(), kilobytes>>10)
}
