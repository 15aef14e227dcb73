package server

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/rs/zerolog"
)

const (
	headerTimeout = 10 * time.Second
	readTimeout   = 30 * time.Second
	writeTimeout  = 2 * time.Minute
	// idleTimeout outlasts the pools of clients and load balancers, so that it is they who close an
	// idle connection, and no request is sent down one that is being closed.
	idleTimeout = 11 * time.Minute
	// drainTimeout ends before the 30 s after which container platforms kill a process.
	drainTimeout   = 25 * time.Second
	maxHeaderBytes = 64 << 10
)

// Serve answers requests until the context ends, and then finishes those under way. For TLS, pass a
// listener from crypto/tls. With no keys, it refuses a listener that other machines can reach.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	if s.config.Keys == "" && !isLoopback(listener.Addr().String()) {
		listener.Close()
		return fmt.Errorf("with no keys, demur listens on loopback only, not on %s: make a key with `demur keys add NAME`, or use --listen 127.0.0.1:PORT", listener.Addr())
	}
	server := &http.Server{
		Handler:           s.handler,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          log.New(httpLog{s.logger}, "", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	s.logger.Info().Str("address", listener.Addr().String()).Bool("keys", s.config.Keys != "").Msg("listening")

	select {
	case err := <-failed:
		server.Close()
		return err
	case <-ctx.Done():
	}
	s.draining.Store(true)
	s.logger.Info().Msg("stopping")
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if err := server.Shutdown(drain); err != nil {
		s.logger.Warn().Err(err).Msg("cut off the requests that were still under way")
		return server.Close()
	}
	return nil
}

// httpLog passes net/http's own complaints on to the service's log.
type httpLog struct{ logger zerolog.Logger }

func (l httpLog) Write(line []byte) (int, error) {
	l.logger.Warn().Msg(strings.TrimSpace(string(line)))
	return len(line), nil
}
