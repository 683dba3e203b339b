PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
READY_FOR_DEMO := .venv/.demo
CORE := tensor_cast/serving/core
SOURCES_OF_INSTALL := pyproject.toml setup.py constraints.txt $(wildcard $(CORE)/*.py $(CORE)/*.pxd)
PIP_INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
DEPENDENCIES := import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")

.PHONY: demo install serve test test-all lint wheel programs llama.cpp conformance reference graphs

demo: $(READY_FOR_DEMO)
	$(BIN)/tcast simulate Qwen/Qwen3-32B --device A100 --num-devices 8
	@$(BIN)/python -c "from tensor_cast.serving.core.simulator import IS_COMPILED; exit(not IS_COMPILED)" || \
		echo "The scheduler could not be compiled, and will run more slowly. It needs a C compiler and Python's headers."

install: $(INSTALLED)

serve: $(INSTALLED)
	$(BIN)/tcast serve

test: $(INSTALLED) programs llama.cpp
	$(BIN)/pytest -q -n 2 --dist worksteal -m "not exhaustive"

test-all: $(INSTALLED) programs llama.cpp
	$(BIN)/pytest -q -n 2 --dist worksteal

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: $(INSTALLED)
	$(BIN)/python docs/write_reference.py

# A change to the tracer, or to a built-in model, makes the shipped graphs stale.
graphs: $(INSTALLED)
	$(BIN)/python -m tensor_cast.capture.write_shipped

wheel: $(INSTALLED)
	$(BIN)/python .ci/check_wheel.py

# It installs the tools that tcast prints settings for. ONLY=vllm checks one of them.
conformance: $(INSTALLED)
	$(BIN)/python -m conformance.run $(ONLY)

# Pages are tested in a real browser, and workbooks in LibreOffice. Without them, those tests are skipped.
programs:
	@command -v chromium >/dev/null && command -v soffice >/dev/null || \
		(apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium libreoffice-calc >/dev/null) || \
		echo "Install Chromium and LibreOffice Calc to run the tests that need them."

# Some tests start the real llama.cpp. Without it, they are skipped.
llama.cpp: $(INSTALLED)
	@command -v llama-server >/dev/null || test -x .venv/llama.cpp/bin/llama-server || \
		micromamba create --quiet --yes --prefix $(CURDIR)/.venv/llama.cpp --channel conda-forge 'llama.cpp=*=cpu*' >/dev/null || \
		echo "Install llama.cpp, or micromamba, to run the tests that need it."

# Installing compiles the scheduler, and what was compiled earlier would hide a change to its source.
$(INSTALLED): $(SOURCES_OF_INSTALL)
	rm -f $(CORE)/*.so
	$(PYTHON) -m venv .venv
	$(PIP_INSTALL) --editable ".[dev]"
	touch $@ $(READY_FOR_DEMO)

# A built-in model needs neither of the two libraries that trace, which are most of a whole install.
$(READY_FOR_DEMO): $(SOURCES_OF_INSTALL)
	rm -f $(CORE)/*.so
	$(PYTHON) -m venv .venv
	$(BIN)/python -c '$(DEPENDENCIES)' | grep -Ev '^(torch|transformers)\b' > .venv/demo.txt
	$(PIP_INSTALL) --requirement .venv/demo.txt
	$(PIP_INSTALL) --no-deps --editable .
	touch $@
