.PHONY: bench bench-growth bench-http
bench: bench-growth bench-http ## Measure speed and memory, beside stock OPA

bench-growth: ## Measure how a decision's cost grows with tables, refinements and text
	go test -run '^$$' -bench 'TableRows|Refinements|BriefLength' -count 3 -p 1 ./rulebooks ./composer

bench-http: build $(TOOLS)/bin/opa ## Measure the server on SQLite and PostgreSQL, and its memory
	scripts/with-postgres go run ./bench $(BENCH_FLAGS)
