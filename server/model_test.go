package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/demur-go/demur/composer"
)

// mockModel answers every request with one status, and counts them.
func mockModel(t *testing.T, status int) (*composer.Model, *atomic.Int64) {
	calls := new(atomic.Int64)
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		reply(w, status, map[string]any{"choices": []any{map[string]any{"message": map[string]any{"content": "{}"}}}})
	}))
	t.Cleanup(mock.Close)
	return &composer.Model{URL: mock.URL + "/v1", Name: "small", Key: "sk-mock-key", Wait: time.Second}, calls
}

func TestWrongCredentialsStopTheStart(t *testing.T) {
	model, _ := mockModel(t, http.StatusUnauthorized)
	_, err := New(t.Context(), Config{Store: ":memory:", Rulebook: "../testdata/harborlight", Model: model})
	if err == nil || !strings.Contains(err.Error(), "DEMUR_MODEL_KEY") || strings.Contains(err.Error(), model.Key) {
		t.Errorf("got %v", err)
	}
}

func TestAModelThatIsDownDoesNot(t *testing.T) {
	model, _ := mockModel(t, http.StatusServiceUnavailable)
	f := start(t, Config{Model: model})
	if f.outcome("", smallBrief) != "declined" || !f.log.has("the model does not answer") || f.log.has(model.Key) {
		t.Errorf("the log is %s", f.log)
	}
}

func TestWordingIsDraftedBeforeTheFirstCall(t *testing.T) {
	model, calls := mockModel(t, http.StatusOK)
	start(t, Config{Model: model})
	eventually(t, "the model is asked for more than the check", func() bool { return calls.Load() > 1 })
}
