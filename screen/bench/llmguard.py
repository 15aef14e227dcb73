"""Time LLM Guard on the secrets and texts of BenchmarkCorpus/10000, and compare the two.

    llmguard.py COMPARISON.json GO_BENCHMARK_OUTPUT

Exits 1 unless the screen takes at most a hundredth of LLM Guard's processor time.
"""

import importlib
import importlib.util
import json
import logging
import re
import statistics
import sys
import time
import types
from pathlib import Path
from typing import Any

import structlog


def load_scanner(module: str, name: str) -> Any:
    """Import one scanner without its packages' __init__, which would import torch for the others."""
    if "llm_guard" not in sys.modules:
        spec = importlib.util.find_spec("llm_guard")
        assert spec and spec.origin
        root = Path(spec.origin).parent
        for package, folder in (("llm_guard", root), ("llm_guard.input_scanners", root / "input_scanners")):
            sys.modules[package] = types.ModuleType(package)
            sys.modules[package].__path__ = [str(folder)]
    return getattr(importlib.import_module(f"llm_guard.input_scanners.{module}"), name)


def microseconds_a_text(terms: list[str], texts: list[str]) -> float:
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL))
    scanners = [
        load_scanner("ban_substrings", "BanSubstrings")(terms),
        load_scanner("regex", "Regex")([r"[$€£]\s?\d[\d,.]*", r"\d+\s?%", r"https?://\S+"], redact=False),
        load_scanner("invisible_text", "InvisibleText")(),
    ]
    start = time.process_time()
    for text in texts:
        for scanner in scanners:
            scanner.scan(text)
    return (time.process_time() - start) * 1e6 / len(texts)


def main() -> None:
    given = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    benchmark = Path(sys.argv[2]).read_text(encoding="utf-8")
    ours = statistics.median(map(float, re.findall(r"Corpus/10000\b.*?([\d.]+) cpu-µs/op", benchmark)))
    theirs = statistics.median(microseconds_a_text(given["terms"], given["texts"]) for _ in range(3))
    print(f"{len(given['terms'])} terms: LLM Guard {theirs:.0f} µs a text, screen {ours:.1f} µs, {theirs / ours:.0f} times less")
    sys.exit(0 if ours * 100 <= theirs else 1)


if __name__ == "__main__":
    main()
