package server

import (
	"encoding/json"
	"net/http"
	"strconv"
)

// These are shared between responses, which saves an allocation each: net/http only reads them.
var (
	jsonType = []string{"application/json"}
	noStore  = []string{"no-store"}
	noSniff  = []string{"nosniff"}
)

func setJSONHeaders(w http.ResponseWriter) {
	header := w.Header()
	header["Content-Type"] = jsonType
	header["Cache-Control"] = noStore
	header["X-Content-Type-Options"] = noSniff
}

func reply(w http.ResponseWriter, status int, body any) {
	setJSONHeaders(w)
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // The buyer's context goes back as it came.
	_ = encoder.Encode(body)     // It fails only if the caller has gone.
}

type errorBody struct {
	Error string `json:"error"`
}

// refuse counts a refusal but does not log it: a flood must not become a flood of log lines.
func (s *Server) refuse(w http.ResponseWriter, status int, message string) {
	s.metrics.refused.WithLabelValues(strconv.Itoa(status)).Inc()
	reply(w, status, errorBody{message})
}

func (s *Server) refuseForNow(w http.ResponseWriter, status, seconds int, message string) {
	w.Header().Set("Retry-After", strconv.Itoa(seconds))
	s.refuse(w, status, message)
}
