PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed

.PHONY: check test lint report reference verified bench mutants fuzz

check: $(READY)
	@$(BIN)/compac check $(ARGS)

test: $(READY)
	$(BIN)/pytest -n auto --dist worksteal -q $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

report: $(READY)
	$(BIN)/compac report site $(ARGS)

reference: $(READY)
	$(BIN)/python .ci/reference.py

verified: $(READY)
	$(BIN)/python tests/mutation/verified.py $(ARGS)

bench: $(READY)
	$(BIN)/python benchmarks/run.py $(ARGS)

mutants: $(READY)
	$(BIN)/python tests/mutation/run.py $(ARGS)

fuzz: $(READY)
	ulimit -v 6000000 && COMPAC_FUZZ_CASES=12000 timeout 1200 $(BIN)/pytest -n auto -q tests/test_parsers.py

$(READY): pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("compac needs Python 3.11 or later: run make PYTHON=python3.11")'
	@echo "Installing into .venv" >&2
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --quiet --disable-pip-version-check -r requirements-dev.txt -e .
	@touch $@
