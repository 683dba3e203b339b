PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test test-all lint wheel

demo: $(INSTALLED)
	$(BIN)/tcast simulate Qwen/Qwen3-32B --device A100 --num-devices 8

test: $(INSTALLED)
	$(BIN)/pytest -q -n 2 --dist worksteal -m "not exhaustive"

test-all: $(INSTALLED)
	$(BIN)/pytest -q -n 2 --dist worksteal

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(INSTALLED)
	$(BIN)/python .ci/check_wheel.py

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
