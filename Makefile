PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12

.PHONY: run test lint bench screenshot

run: .venv/requirements.installed
	$(BIN)/python -m linreg.cli $(FLAGS)

test: .venv/requirements-dev.installed
	$(BIN)/python -m pytest

lint: .venv/requirements-dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci

bench: .venv/requirements-bench.installed
	$(BIN)/python -m benchmarks $(GROUPS)

screenshot: .venv/requirements-dev.installed
	$(BIN)/python -m scripts.screenshot

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: %.txt $(wildcard requirements*.txt) | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r $<
	touch $@
