package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// localOnly guards a service without keys. Listening on loopback is not enough: a web page can make
// a browser call it, and a reverse proxy on the same machine calls it for anyone.
func (s *Server) localOnly(next http.Handler) http.Handler {
	if s.config.Keys != "" {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if why := whyForeign(r); why != "" {
			s.refuse(w, http.StatusForbidden, why+", and with no keys demur answers only this machine: see `demur keys --help`")
			return
		}
		next.ServeHTTP(w, r)
	})
}

// whyForeign says how a request shows that it began elsewhere, or returns "".
func whyForeign(r *http.Request) string {
	switch {
	case !isLoopback(r.RemoteAddr):
		return "the request comes from another machine"
	case r.Host != "" && !isLoopback(r.Host):
		return "the Host header names another machine"
	case !originIs(r, r.Host):
		return "the Origin header names another site"
	case isForwarded(r.Header):
		return "the request came through a proxy"
	}
	return ""
}

// originIs reports whether a request comes from no web page, or from one on the given host and port.
func originIs(r *http.Request, host string) bool {
	origin := r.Header["Origin"]
	if origin == nil {
		return true
	}
	parsed, err := url.Parse(origin[0])
	return err == nil && parsed.Host != "" && strings.EqualFold(parsed.Host, host)
}

func isForwarded(header http.Header) bool {
	for _, name := range [...]string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"} {
		if header[name] != nil {
			return true
		}
	}
	return false
}

// isLoopback reports whether a host, with or without a port, can only be this machine.
func isLoopback(hostPort string) bool {
	host := hostname(hostPort)
	if strings.EqualFold(host, "localhost") {
		return true
	}
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback()
}

func hostname(hostPort string) string { return (&url.URL{Host: hostPort}).Hostname() }
