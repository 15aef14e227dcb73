// Package modeltest is a fake OpenAI-compatible server on loopback, and the way to a real one, for tests.
package modeltest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/demur-go/demur/internal/model"
)

// Call is one request that the server got.
type Call struct {
	// Number counts from 1.
	Number  int
	Request *http.Request
	Body    string
	// Last is the content of the last message.
	Last string
}

// Texts returns the texts that the writer asked to have reworded, by key.
func (c Call) Texts() map[string]string {
	var texts map[string]string
	if _, object, found := strings.Cut(c.Last, "\n{"); found {
		_ = json.NewDecoder(strings.NewReader("{" + object)).Decode(&texts)
	}
	return texts
}

// Server records its calls.
type Server struct {
	URL string

	mu    sync.Mutex
	calls []Call
}

// New starts a server that lasts as long as the test.
func New(t testing.TB, handle func(http.ResponseWriter, Call)) *Server {
	s := &Server{}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		call := Call{Request: r, Body: string(body)}
		var chat struct{ Messages []struct{ Content string } }
		if json.Unmarshal(body, &chat) == nil && len(chat.Messages) > 0 {
			call.Last = chat.Messages[len(chat.Messages)-1].Content
		}
		s.mu.Lock()
		call.Number = len(s.calls) + 1
		s.calls = append(s.calls, call)
		s.mu.Unlock()
		handle(w, call)
	}))
	t.Cleanup(listener.Close)
	s.URL = listener.URL
	return s
}

// Calls returns the calls so far.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// Client returns a new client of the server.
func (s *Server) Client(t testing.TB) *model.Client {
	client, err := model.New(model.Config{URL: s.URL, Name: "fake"})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// Reply answers with content: a string as it is, and anything else as JSON.
func Reply(w http.ResponseWriter, content any) {
	text, ok := content.(string)
	if !ok {
		encoded, _ := json.Marshal(content)
		text = string(encoded)
	}
	choice := map[string]any{"finish_reason": "stop", "message": map[string]string{"role": "assistant", "content": text}}
	_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{choice}})
}

// Real names the model that `make test-model` points at, and skips the test if there is none.
func Real(t testing.TB) model.Config {
	url := os.Getenv("DEMUR_TEST_MODEL_URL")
	if url == "" {
		t.Skip("needs a model: run `make model`, then `make test-model`")
	}
	config := model.Config{URL: url, Name: os.Getenv("DEMUR_TEST_MODEL"), Key: os.Getenv("DEMUR_MODEL_KEY"), HTTPClient: patient}
	client, err := model.New(config)
	if err == nil {
		err = client.Check(t.Context())
	}
	if err != nil {
		t.Fatalf("%v (is `make model` running, and done loading?)", err)
	}
	return config
}

// patient suits a model on a slow processor.
var patient = &http.Client{Timeout: 10 * time.Minute}
