package server

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"unicode/utf8"

	"github.com/demur-go/demur/composer"
	"github.com/demur-go/demur/internal/textfile"
)

const (
	// A body over largeBody needs one of the places for large bodies, of which there is one for each
	// largeShare requests. Decoded JSON is many times its size, so this is what bounds memory.
	largeBody  = 64 << 10
	largeShare = 16
)

// gate admits a fixed number of requests at a time. It keeps no queue: one would only grow.
type gate struct {
	size   int64
	inside atomic.Int64
}

func (g *gate) enter() bool {
	for {
		inside := g.inside.Load()
		if inside >= g.size {
			return false
		}
		if g.inside.CompareAndSwap(inside, inside+1) {
			return true
		}
	}
}

func (g *gate) leave() { g.inside.Add(-1) }

// door is the room for one kind of caller: for all of its requests, and for those with large bodies.
type door struct {
	gate
	large gate
}

func newDoor(size int) *door {
	return &door{gate: gate{size: int64(size)}, large: gate{size: int64(max(size/largeShare, 1))}}
}

// limits keeps buyers at the gateway apart from the API, so that a hung upstream cannot starve it.
type limits struct{ api, gateway *door }

func (s *Server) shed(w http.ResponseWriter) {
	s.refuseForNow(w, http.StatusServiceUnavailable, 1, "demur is at its limit of requests at a time")
}

// withBody reads the body, whatever its content type, and passes it on.
func (s *Server) withBody(next func(http.ResponseWriter, *http.Request, *caller, []byte)) endpoint {
	return func(w http.ResponseWriter, r *http.Request, who *caller) {
		if r.ContentLength > composer.MaxCallBytes {
			s.refuseSize(w)
			return
		}
		if encoding := r.Header["Content-Encoding"]; encoding != nil && encoding[0] != "identity" {
			s.refuse(w, http.StatusBadRequest, "send the body as plain JSON, with no Content-Encoding")
			return
		}
		s.admitBody(w, r, s.limits.api, func(body []byte) {
			var err error
			if len(body) > largeBody {
				body, err = readUpTo(body, r, composer.MaxCallBytes+1)
			}
			switch {
			case err != nil:
				s.refuseCutBody(w)
			case len(body) > composer.MaxCallBytes:
				s.refuseSize(w)
			default:
				next(w, r, who, asUTF8(body))
			}
		})
	}
}

// admitBody reads a small body whole. Of a large one it reads the start, and goes on only if there is room.
func (s *Server) admitBody(w http.ResponseWriter, r *http.Request, through *door, next func(start []byte)) {
	start, err := readUpTo(nil, r, largeBody+1)
	switch {
	case err != nil:
		s.refuseCutBody(w)
	case len(start) <= largeBody:
		next(start)
	case !through.large.enter():
		s.shed(w)
	default:
		defer through.large.leave()
		next(start)
	}
}

// asUTF8 lets `curl --data-binary @file` send a file as an editor saved it.
func asUTF8(body []byte) []byte {
	if utf8.Valid(body) && !bytes.HasPrefix(body, []byte("\ufeff")) && bytes.IndexByte(body, 0) < 0 {
		return body
	}
	if decoded, err := textfile.Decode(body); err == nil {
		return decoded
	}
	return body // The parser says what is wrong with it.
}

func (s *Server) refuseCutBody(w http.ResponseWriter) {
	s.refuse(w, http.StatusBadRequest, "the body did not arrive in full")
}

func (s *Server) refuseSize(w http.ResponseWriter) {
	s.refuse(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than %d bytes", composer.MaxCallBytes))
}

// readUpTo extends start with the request's body, to at most limit bytes in all.
func readUpTo(start []byte, r *http.Request, limit int64) ([]byte, error) {
	if r.ContentLength < 0 {
		rest, err := io.ReadAll(io.LimitReader(r.Body, limit-int64(len(start))))
		return append(start, rest...), err
	}
	body := make([]byte, min(r.ContentLength, limit))
	if _, err := io.ReadFull(r.Body, body[copy(body, start):]); err != nil {
		return nil, err
	}
	return body, nil
}
