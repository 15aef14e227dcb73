.PHONY: test-postgres bench-store

test-postgres: ## Run the store's tests on a throwaway PostgreSQL too
	scripts/with-postgres go test -count=1 ./internal/store

bench-store: ## Measure the ledger and the probe guard on SQLite and PostgreSQL
	scripts/with-postgres go test -run '^$$' -bench . -benchtime 50000x ./internal/store
