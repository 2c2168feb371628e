# One environment for every Python tool, and the checks of all Python and shell in the repository.

VENV := $(abspath $(BUILD)/venv)
PYTHON := $(VENV)/bin/python
# The tests of the packages run it from scripts.
WITH_PYTHON := PYTHON=$(PYTHON)

.PHONY: needs-python lint-python lint-shell

needs-python: $(VENV)/installed

$(VENV)/installed: tools/requirements.txt
	@tools/need 'Python 3 with venv' python3 python3-venv
	python3 -m venv $(VENV)
	$(PYTHON) -m pip -q --disable-pip-version-check install -r $<
	touch $@

lint: lint-python lint-shell

lint-python: needs-python
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	MYPYPATH=tools/abi $(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $$(git ls-files 'tools/*.py')

lint-shell:
	@tools/need ShellCheck shellcheck
	shellcheck $$(git grep -lE '^#!/bin/(ba)?sh')
