package server

import (
	_ "embed"
	"encoding/json"
	"net/http"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed openapi.yaml
var openAPISource []byte

var openAPIDocument = sync.OnceValues(func() ([]byte, error) {
	var document any
	if err := yaml.Unmarshal(openAPISource, &document); err != nil {
		return nil, err
	}
	return json.MarshalIndent(document, "", "  ")
})

func serveOpenAPI(w http.ResponseWriter, _ *http.Request) {
	document, err := openAPIDocument()
	if err != nil {
		reply(w, http.StatusInternalServerError, errorBody{err.Error()})
		return
	}
	setJSONHeaders(w)
	_, _ = w.Write(document)
}
