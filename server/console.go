package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/demur-go/demur/internal/keys"
	"github.com/demur-go/demur/server/internal/console"
)

// mountConsole serves the page to anyone, since it is the page that asks for a key.
func (s *Server) mountConsole(router chi.Router) {
	page := console.New(console.Config{Tenant: s.consoleTenant, Store: s.store, Logger: s.logger})
	assets, api := page.Assets(), page.API()
	router.Handle("/console", assets)
	router.Handle("/console/*", assets)
	router.Handle("/console/api/*", s.authorized(keys.Explain, s.limited(func(w http.ResponseWriter, r *http.Request, _ *caller) {
		api.ServeHTTP(w, r)
	})))
}

func (s *Server) consoleTenant(r *http.Request) (console.Tenant, bool) {
	who := s.identify(r)
	if who == nil {
		return console.Tenant{}, false
	}
	tenant := s.tenants.Get(who.Tenant)
	if tenant == nil || tenant.Current() == nil {
		return console.Tenant{}, false
	}
	return console.Tenant{Name: tenant.Name, Rulebook: tenant.Current().Rulebook, Model: s.config.Model}, true
}
