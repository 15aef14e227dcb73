package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/demur-go/demur/internal/keys"
)

const smallBrief = `{"request": {"buying_mode": "brief", "brief": "We have $8k for display."}, "buyer": {"id": "pinnacle.example", "tier": "standard"}}`

// fixture is a Server that is called without a socket. Every reply is held to the OpenAPI document.
type fixture struct {
	*Server
	t   *testing.T
	log *logRecorder
}

func start(t *testing.T, config Config) *fixture {
	t.Helper()
	log := new(logRecorder)
	config.Logger, config.Store = zerolog.New(log), ":memory:"
	if config.Rulebook == "" && config.Tenants == "" {
		config.Rulebook = "../testdata/harborlight"
	}
	server, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { must(t, server.Close()) })
	return &fixture{server, t, log}
}

// request makes a request from this machine. The route is as "POST /v1/decide".
func request(route, key, body string) *http.Request {
	method, target, _ := strings.Cut(route, " ")
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	r.RemoteAddr, r.Host = "127.0.0.1:40000", "127.0.0.1:8080"
	if key != "" {
		r.Header.Set("Authorization", "Bearer "+key)
	}
	return r
}

type result struct{ *httptest.ResponseRecorder }

func (f *fixture) send(r *http.Request) result {
	f.t.Helper()
	recorder := httptest.NewRecorder()
	f.ServeHTTP(recorder, r)
	if err := conforms(f.Server, r, recorder); err != nil {
		f.t.Errorf("%s %s: %v\n%s", r.Method, r.URL, err, recorder.Body)
	}
	return result{recorder}
}

func (f *fixture) expect(status int, route, key, body string) result {
	f.t.Helper()
	got := f.send(request(route, key, body))
	if got.Code != status {
		f.t.Fatalf("%s: got %d, want %d: %s", route, got.Code, status, got.Body)
	}
	return got
}

func (f *fixture) outcome(key, call string) string {
	f.t.Helper()
	return f.expect(200, "POST /v1/decide", key, call).at("outcome")
}

func (r result) has(text string) bool { return strings.Contains(r.Body.String(), text) }

// at prints the value at a path of keys and indexes, or returns "" if there is none.
func (r result) at(path ...any) string {
	var value any
	_ = json.Unmarshal(r.Body.Bytes(), &value)
	for _, step := range path {
		if index, isIndex := step.(int); !isIndex {
			object, _ := value.(map[string]any)
			value = object[step.(string)]
		} else if list, _ := value.([]any); index < len(list) {
			value = list[index]
		} else {
			value = nil
		}
	}
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

type logRecorder struct {
	mu    sync.Mutex
	lines bytes.Buffer
}

func (l *logRecorder) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.Write(line)
}

func (l *logRecorder) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.String()
}

func (l *logRecorder) has(text string) bool { return strings.Contains(l.String(), text) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

// harborlight copies the test rulebook to a folder.
func harborlight(t *testing.T, folder string) string {
	t.Helper()
	must(t, os.CopyFS(folder, os.DirFS("../testdata/harborlight")))
	return folder
}

func replaceIn(t *testing.T, folder, file, old, updated string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, file))
	if err != nil || !bytes.Contains(data, []byte(old)) {
		t.Fatalf("%s does not hold %q: %v", file, old, err)
	}
	writeFile(t, filepath.Join(folder, file), strings.ReplaceAll(string(data), old, updated))
}

func lowerMinimum(t *testing.T, folder string) {
	t.Helper()
	replaceIn(t, folder, "data.yaml", "minimum_budget: 25000", "minimum_budget: 5000")
}

func addKey(t *testing.T, file, name, tenant string, roles ...keys.Role) string {
	t.Helper()
	secret, err := keys.Add(file, name, tenant, roles)
	must(t, err)
	return secret
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}
