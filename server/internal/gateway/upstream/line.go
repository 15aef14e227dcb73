package upstream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"

	"github.com/demur-go/demur/server/internal/gateway/exchange"
	"github.com/demur-go/demur/server/internal/gateway/rawjson"
)

const (
	maxAnswerBytes = 16 << 20
	maxRedirects   = 3
)

var (
	errElsewhere = errors.New("upstream redirects to another origin, where credentials are not sent")
	errTooLarge  = fmt.Errorf("upstream's answer is larger than %d MiB", maxAnswerBytes>>20)
)

// line is the HTTP under both SDKs. It is the one place where credentials are added.
type line struct {
	base        *url.URL
	connections http.RoundTripper
	credentials http.Header
}

func (l line) clientFor(caller exchange.Caller) *http.Client {
	l.credentials = caller.Credentials
	return &http.Client{Transport: l, CheckRedirect: func(next *http.Request, past []*http.Request) error {
		if len(past) > maxRedirects || next.Method != past[0].Method {
			return http.ErrUseLastResponse
		}
		return nil
	}}
}

func (l line) RoundTrip(request *http.Request) (*http.Response, error) {
	tape, _ := request.Context().Value(tapeKey{}).(*tape)
	if request.URL.Scheme != l.base.Scheme || request.URL.Host != l.base.Host {
		tape.fail(errElsewhere)
		return nil, errElsewhere
	}
	request = request.Clone(request.Context())
	for name, values := range l.credentials {
		request.Header[name] = values
	}
	tape.begin()
	response, err := l.connections.RoundTrip(request)
	if err != nil {
		tape.fail(connectionFailure(err))
		return nil, err
	}
	response.Body = &tapedBody{ReadCloser: response.Body, tape: tape, take: tape.record(response)}
	return response, nil
}

// connectionFailure leaves out the text of an error that may quote what upstream sent.
func connectionFailure(err error) error {
	if network := new(net.OpError); errors.As(err, &network) {
		return network
	}
	return errors.New("the connection to upstream failed")
}

// tape records what upstream sent for one operation. The SDKs decode numbers and key order away,
// and do not pass on an HTTP status, so replies are read from here. A nil tape records nothing.
type tape struct {
	mutex   sync.Mutex
	sent    bool
	last    *take
	failure error
}

// take is one HTTP response.
type take struct {
	status int
	header http.Header
	body   []byte
}

type tapeKey struct{}

func withTape(ctx context.Context) (context.Context, *tape) {
	recording := new(tape)
	return context.WithValue(ctx, tapeKey{}, recording), recording
}

func (t *tape) locked(do func()) {
	if t != nil {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		do()
	}
}

func (t *tape) begin()         { t.locked(func() { t.sent = true }) }
func (t *tape) fail(err error) { t.locked(func() { t.failure = err }) }

func (t *tape) wasSent() (sent bool) {
	t.locked(func() { sent = t.sent })
	return sent
}

func (t *tape) record(response *http.Response) *take {
	next := &take{status: response.StatusCode, header: response.Header}
	// A 202 acknowledges a notification, or the answer to a ping, while the real answer is awaited.
	if next.status != http.StatusAccepted {
		t.locked(func() { t.last = next })
	}
	return next
}

// play returns the last response, and the failure if there was one.
func (t *tape) play() (last take, failure error) {
	t.locked(func() {
		if failure = t.failure; t.last != nil {
			last = *t.last
		}
	})
	return last, failure
}

type tapedBody struct {
	io.ReadCloser
	tape *tape
	take *take
	read int
}

func (b *tapedBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if b.read += n; b.read > maxAnswerBytes {
		b.tape.fail(errTooLarge)
		return 0, errTooLarge
	}
	b.tape.locked(func() { b.take.body = append(b.take.body, buffer[:n]...) })
	return n, err
}

// message returns the JSON-RPC response in a body of JSON or of server-sent events, or nil.
func (t take) message() *rawjson.Value {
	if whole, err := rawjson.Parse(t.body); err == nil {
		return whole
	}
	var data []byte
	for line := range bytes.Lines(append(t.body[:len(t.body):len(t.body)], "\n\n"...)) {
		if rest, isData := bytes.CutPrefix(line, []byte("data:")); isData {
			data = append(data, rest...)
		} else if len(bytes.TrimSpace(line)) == 0 && data != nil {
			if event, _ := rawjson.Parse(data); event.Get("result") != nil || event.Get("error") != nil {
				return event
			}
			data = nil
		}
	}
	return nil
}
