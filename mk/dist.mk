VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

.PHONY: dist test-install
dist: ## Build release archives and their checksums in dist/
	scripts/dist $(VERSION) $(PLATFORMS)

test-install: ## Run the main job from an archive, from go install, and from another Go module
	scripts/test-install
