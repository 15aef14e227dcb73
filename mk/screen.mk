.PHONY: screen-bench screen-compare screen-fuzz

FUZZTIME ?= 10m
LLM_GUARD := $(TOOLS)/llm-guard

screen-bench: ## Time the screen against the number of secrets, and on hostile text
	go test ./screen -run '^$$' -bench . -benchtime 500ms

screen-fuzz: ## Fuzz the screen's normaliser, its splitter and the whole, for FUZZTIME each
	for target in FuzzNormalise FuzzSplitSentences FuzzClean; do \
		go test ./screen -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s; \
	done

# LLM Guard goes in without its dependencies: the three scanners need neither torch nor a model.
$(LLM_GUARD)/installed:
	python3 -m venv $(LLM_GUARD)
	$(LLM_GUARD)/bin/pip install -q --no-deps llm-guard==0.3.16
	$(LLM_GUARD)/bin/pip install -q --no-warn-conflicts structlog==25.4.0 presidio-anonymizer==2.2.358
	touch $@

screen-compare: $(LLM_GUARD)/installed ## Time the screen beside LLM Guard (not for CI)
	SCREEN_COMPARISON=$(LLM_GUARD)/input.json go test ./screen -run TestWriteComparison -bench 'Corpus/^10000$$' \
		-benchtime 50000x -count 3 | tee $(LLM_GUARD)/screen.txt
	$(LLM_GUARD)/bin/python screen/bench/llmguard.py $(LLM_GUARD)/input.json $(LLM_GUARD)/screen.txt
