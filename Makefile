PYTHON ?= python3
BIN := .venv/bin
NOTEBOOKS ?= notebooks book

.PHONY: book lab test lint bench refresh

book: .venv/course
	$(BIN)/rocdisc book

lab: .venv/course
	$(BIN)/rocdisc lab $(LAB_OPTIONS)

test: .venv/dev
	$(BIN)/pytest $(PYTEST_OPTIONS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/bench
	$(BIN)/python -m benchmarks.speed $(PARTS)

refresh: .venv/course
	$(BIN)/python -m rocdisc._book.refresh $(NOTEBOOKS)

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit("rocdisc needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/course: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/dev: .venv/course
	$(BIN)/pip install --quiet -e '.[course,dev]'
	touch $@

.venv/bench: .venv/dev
	$(BIN)/pip install --quiet -e '.[course,dev,bench]'
	touch $@
