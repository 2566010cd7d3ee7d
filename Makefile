PYTHON ?= python3
BIN := .venv/bin
# With it set, as in many containers, every test process would compile every module anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run admin test lint types translations playthroughs

run: .venv/installed
	@$(BIN)/red7 serve

admin: .venv/installed
	@$(BIN)/red7 migrate --verbosity 0
	@$(BIN)/red7 createsuperuser

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/installed-dev types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/django-admin makemigrations --check --dry-run --settings tests.settings --pythonpath .

types: node_modules/installed
	node_modules/.bin/tsc

# TypeScript is pinned and depends on nothing, so a lock file would add nothing.
node_modules/installed: package.json
	@command -v npm >/dev/null || { echo "Checking the scripts needs Node: apt-get install npm"; exit 1; }
	npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error
	@touch $@

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Red7 needs Python 3.11 or later: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[words]'
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt
	@touch $@

# After changing a text: brings the catalogues up to date and compiles them. Needs GNU gettext.
translations: .venv/installed-dev
	$(BIN)/python -m tests.catalogues

# After changing a screen: records anew what each chat is shown. Read the diff before committing.
playthroughs: .venv/installed-dev
	RECORD_PLAYTHROUGHS=1 $(BIN)/pytest --quiet tests/playthroughs
