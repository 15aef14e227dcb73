# Each file in mk/ adds the targets of one area. `make help` lists them.
SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := build

export CGO_ENABLED := 0
export ADCP_SKIP_VERSION_CHECK := 1
TOOLS ?= $(CURDIR)/.tools
export PATH := $(TOOLS)/bin:$(PATH)

include $(wildcard mk/*.mk)

.PHONY: build test help
build: ## Build ./demur
	go build -o demur ./cmd/demur

test: ## Run the Go tests
	go test ./...

help: ## List the targets
	@grep -hE '^[a-z0-9-]+:.*## ' $(MAKEFILE_LIST) | sort | awk -F ':.*## ' '{printf "%-20s %s\n", $$1, $$2}'
