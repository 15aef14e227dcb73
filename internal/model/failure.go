package model

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	openai "github.com/sashabaranov/go-openai"
)

// The kinds of error. Every error of Complete and Check wraps one, unless the context ended.
var (
	ErrCredentials = errors.New("the key was refused")
	ErrRejected    = errors.New("the request was rejected")
	ErrUnavailable = errors.New("unavailable")
	// ErrBadReply means that the model works, but this answer is of no use.
	ErrBadReply = errors.New("unusable reply")
)

// Particular reports whether err is about one request, and so worth remembering with that request.
// Other errors are about the model, and pass when it recovers.
func Particular(err error) bool { return errors.Is(err, ErrBadReply) || is[particular](err) }

type particular struct{ error }

func (p particular) Unwrap() error { return p.error }

var errRedirect = errors.New("redirected")

// longestRetry is the longest Retry-After that a call sits out. Beyond it, the call fails.
const longestRetry = 2 * time.Second

// failure describes a failed call in our own words, since servers echo keys and prompts in theirs.
type failure struct {
	kind       error
	detail     string
	status     int
	retryAfter time.Duration
	// dropped is true if the connection broke, which a second attempt often cures.
	dropped bool
	// said is the server's message in lower case. It is searched, and never shown.
	said string
}

func (c *Client) fail(kind error, format string, args ...any) error {
	return fmt.Errorf("model at %s: %w: %s", c.host, kind, fmt.Sprintf(format, args...))
}

func (f *failure) mentions(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(f.said, word) })
}

// passing reports whether the same call is worth repeating at once.
func (f *failure) passing() bool {
	return f.retryAfter <= longestRetry && (f.dropped || f.status == http.StatusTooManyRequests || f.status >= 500)
}

// ailing reports whether other requests would fail too. One that is too long or filtered must not
// shut the model off for everybody.
func (f *failure) ailing() bool {
	own := []int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}
	return !errors.Is(f.kind, ErrBadReply) && !slices.Contains(own, f.status)
}

// classify explains err, or, if it is nil, a success without choices.
func classify(err error, header http.Header) *failure {
	f := &failure{kind: ErrUnavailable, retryAfter: retryAfter(header, time.Now())}
	if api, ok := errors.AsType[*openai.APIError](err); ok {
		f.status, f.said = api.HTTPStatusCode, strings.ToLower(fmt.Sprint(api.Code, " ", api.Message))
	} else if request, ok := errors.AsType[*openai.RequestError](err); ok {
		f.status, f.said = request.HTTPStatusCode, strings.ToLower(string(request.Body))
	}
	if f.status == 0 {
		f.describeTransport(err, header != nil)
		return f
	}
	f.detail = fmt.Sprintf("HTTP %d %s", f.status, http.StatusText(f.status))
	switch {
	case f.status == http.StatusUnauthorized, f.status == http.StatusForbidden,
		f.status == http.StatusBadRequest && f.mentions("api key", "api_key"):
		f.kind, f.status = ErrCredentials, http.StatusUnauthorized
		f.detail += "; set DEMUR_MODEL_KEY to a key that may use this model"
	case f.status == http.StatusNotFound, f.status == http.StatusMethodNotAllowed:
		f.kind = ErrRejected
		f.detail += "; check the model's name, and the URL's path (most end in /v1)"
	case f.status == http.StatusBadRequest && f.mentions("content_filter", "context_length", "context size", "context length"):
		f.kind = ErrBadReply
		f.detail += "; the prompt was filtered or is too long for the model"
	case f.status == http.StatusTooManyRequests && f.mentions("insufficient_quota"):
		f.detail += "; the account's quota is used up"
	case f.status < 500 && f.status != http.StatusTooManyRequests && f.status != http.StatusRequestTimeout:
		f.kind = ErrRejected
		f.detail += "; check that the name is that of a chat model on this server"
	}
	return f
}

func (f *failure) describeTransport(err error, answered bool) {
	timeout, isNet := errors.AsType[net.Error](err)
	switch {
	case err == nil:
		f.detail = "the reply has no choices"
	case is[*http.MaxBytesError](err):
		f.kind, f.detail = ErrBadReply, fmt.Sprintf("larger than %d KiB", maxReplyBytes>>10)
	case errors.Is(err, errRedirect):
		f.kind, f.detail = ErrRejected, "the server redirects; give the final URL"
	case errors.Is(err, openai.ErrChatCompletionInvalidModel):
		f.kind, f.detail = ErrRejected, "the name is not that of a chat model"
	case isNet && timeout.Timeout():
		f.detail = "timed out"
	case errors.Is(err, syscall.ECONNREFUSED):
		f.detail = "connection refused; is the server running?"
	case is[*net.DNSError](err):
		f.detail = "the host's name does not resolve"
	case is[*tls.CertificateVerificationError](err):
		f.detail = "the server's certificate is not trusted"
	case errors.Is(err, http.ErrSchemeMismatch):
		f.kind, f.detail = ErrRejected, "the server speaks http://, not https://"
	case answered:
		f.detail = "the reply is broken off, or is not a chat completion; check the URL"
	default:
		f.detail, f.dropped = "the connection failed", true
	}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// retryAfter reads the header in both its forms: seconds, and a date.
func retryAfter(header http.Header, now time.Time) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longestRetryAfter.Seconds()) * float64(time.Second))
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(date.Sub(now), 0), longestRetryAfter)
	}
	return 0
}
