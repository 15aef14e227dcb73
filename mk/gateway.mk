SELLER := examples/seller

.PHONY: adcp-sdk
adcp-sdk: $(SELLER)/node_modules/.package-lock.json ## Install @adcp/sdk: its schemas, storyboards and runner

$(SELLER)/node_modules/.package-lock.json: $(SELLER)/package-lock.json
	cd $(SELLER) && npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier
