# Needs only python3 (3.11 to 3.14) and make. Each target installs what it needs into $(VENV).
PYTHON ?= python3
VENV ?= .venv
GAMES ?= 10000
BOTS ?= expert

LOWEST := build/lowest
BIN := $(VENV)/bin
SIMCORE := $(BIN)/simcore
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt --editable

CHARTS := data/charts

.PHONY: run setup test test-slow test-browser test-lowest bench bench-memory reports reports-small lab profiles experts bench-experts bench-positions
.DELETE_ON_ERROR:
# The tests start many processes, and each would otherwise compile every module that it imports.
unexport PYTHONDONTWRITEBYTECODE

# The charts need the heuristic bots too. A core is idle for them while the first command compiles the rules.
run: setup
	@nice $(BIN)/python -m simcore.simulation.compile russian-railroads heuristic 2>/dev/null &
	$(SIMCORE) run russian-railroads --bots $(BOTS) --games $(GAMES)
	@echo
	$(BIN)/python examples/headlines.py --bots $(BOTS) --games $(GAMES) --out $(CHARTS)

setup: $(VENV)/.installed

test: $(VENV)/.installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy simcore
	$(BIN)/pytest --numprocesses 2 --dist loadgroup -m 'not slow and not browser'

test-slow: $(VENV)/.installed-test
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m slow

# Needs chromium on PATH, or its path in CHROMIUM.
test-browser: $(VENV)/.installed-browser
	$(BIN)/pytest tests/web/test_browser.py

# The quick tests, with the lowest version of each dependency that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	sed -nE 's/^    "([a-z_-]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml > $(LOWEST)/lowest.txt
	$(LOWEST)/bin/python -m pip install --quiet --constraint $(LOWEST)/lowest.txt --editable '.[test]'
	$(LOWEST)/bin/pytest --numprocesses 2 --dist loadgroup -m 'not slow and not browser'

bench: $(VENV)/.installed-bench
	@$(BIN)/python -m benchmarks.speed

bench-memory: $(VENV)/.installed-bench
	@$(BIN)/python -m benchmarks.memory

bench-positions: $(VENV)/.installed-bench
	@$(BIN)/python -m benchmarks.positions

bench-experts: $(VENV)/.installed-bench
	@$(BIN)/python -m benchmarks.experts

reports: setup
	$(BIN)/python -m simcore.reporting.publish $(ARTICLES)

# For CI: it shows that every notebook runs, and leaves reports/ as it is.
reports-small: setup
	$(SIMCORE) report all --games 200 --out build/reports

lab: $(VENV)/.installed-lab
	$(BIN)/jupyter lab notebooks

profiles: setup
	$(BIN)/python -m simcore.training.rebuild_profiles

experts: setup
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m simcore.training.rebuild_experts

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info[:2] <= (3, 14) else "simcore needs Python 3.11 to 3.14: try make PYTHON=python3.14")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

$(VENV)/.installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@ $(VENV)/.installed
