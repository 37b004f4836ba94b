PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The five root folders install as one package; mypy and import-linter need to see them that way.
# A root folder named sigaudit would shadow that package.
TREE ?= build/tree

.PHONY: demo test test-reference lint tree

demo: $(VENV)/.installed
	@$(BIN)/sigaudit demo

test: $(VENV)/.installed-test
	$(BIN)/pytest -q -n 2

# Against real papers and outside references. It fails unless SIGAUDIT_BENCHMARK_DATA names their folder.
test-reference: $(VENV)/.installed-test
	$(BIN)/pytest -q -n 2 -m shared

lint: $(VENV)/.installed-dev tree
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	MYPYPATH=$(TREE) $(BIN)/mypy -p sigaudit
	PYTHONPATH=$(TREE) $(BIN)/lint-imports --no-cache --no-logo

tree:
	@rm -rf $(TREE)/sigaudit && mkdir -p $(TREE)/sigaudit
	@cp -Rp app/. corpus extract analysis reports $(TREE)/sigaudit

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

# The dev extra includes the test one.
$(VENV)/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[$*]"
	@touch $(VENV)/.installed $(VENV)/.installed-test $@
