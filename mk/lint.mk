GOLANGCI_LINT_VERSION := v2.15.0

$(TOOLS)/bin/golangci-lint:
	GOBIN=$(TOOLS)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

.PHONY: lint-go api
lint-go: $(TOOLS)/bin/golangci-lint ## Lint all Go code, tests too
	golangci-lint run --allow-serial-runners ./...
	go mod tidy -diff

api: ## Record new exported names, flags and routes in api.txt
	go test ./cmd/demur -run TestPromises -record
