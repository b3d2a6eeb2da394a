# Each target sets up .venv by itself. That needs Python 3.10 or newer.
PYTHON ?= python3
VENV := .venv
BIN := $(CURDIR)/$(VENV)/bin
export PATH := $(BIN):$(PATH)

.PHONY: test lint demo schema clean

test: lint
	"$(BIN)/pytest" --numprocesses auto --maxprocesses 4 --dist loadfile

lint: $(VENV)/.test
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports" --no-logo

demo: $(VENV)/.demo
	@sh demo/run.sh

schema: $(VENV)/.demo
	"$(BIN)/satdgate" rules --schema > satdgate.schema.json

clean:
	rm -rf $(VENV)

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.test: pyproject.toml $(VENV)/.created
	"$(BIN)/python" -m pip install --quiet --disable-pip-version-check --editable ".[test]"
	@touch $@ $(VENV)/.demo

$(VENV)/.demo: pyproject.toml $(VENV)/.created
	"$(BIN)/python" -m pip install --quiet --disable-pip-version-check --editable . pre-commit
	@touch $@
