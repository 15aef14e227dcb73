package exchange

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// credentialHeaders are the only headers of a buyer's request that reach upstream.
var credentialHeaders = []string{"Authorization", "X-Adcp-Auth", "X-Api-Key"}

// Caller is who sent a request, as far as its credentials show.
type Caller struct {
	Credentials http.Header
	// Principal is a hash of the credentials. All that the gateway remembers is kept under it.
	Principal string
}

// CallerOf takes the credentials from a request's headers.
func CallerOf(header http.Header) Caller {
	credentials, hash := http.Header{}, sha256.New()
	for _, name := range credentialHeaders {
		for _, value := range header.Values(name) {
			if value != "" {
				credentials.Add(name, value)
				fmt.Fprintf(hash, "%s=%q;", name, value)
			}
		}
	}
	return Caller{Credentials: credentials, Principal: fmt.Sprintf("%x", hash.Sum(nil))}
}

// Tokens returns the distinct secrets that the caller presented, without the word Bearer.
func (c Caller) Tokens() []string {
	var tokens []string
	for _, values := range c.Credentials {
		for _, value := range values {
			if scheme, token, found := strings.Cut(value, " "); found && strings.EqualFold(scheme, "Bearer") {
				value = token
			}
			tokens = append(tokens, strings.TrimSpace(value))
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}
