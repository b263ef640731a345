PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
TOOLING := bot/platforms/browser/tooling
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PIN := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: run test test-long lint format pins messages frames

# Start the bot: on each platform that has a token, or else in a browser and the terminal.
run: $(VENV)/run.stamp
	@$(BIN)/spider-bot run

test: $(VENV)/dev.stamp
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m "not long"

# Most of the tests that run the real process, and all that need a Redis cluster.
test-long: $(VENV)/dev.stamp
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m long

lint: $(VENV)/dev.stamp $(TOOLING)/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix $(TOOLING) run --silent lint

format: $(VENV)/dev.stamp $(TOOLING)/node_modules
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npm --prefix $(TOOLING) run --silent format

# Rewrite the pinned requirements from pyproject.toml. Needs uv.
pins:
	$(PIN) -o requirements.txt
	$(PIN) --extra dev -c requirements.txt -o requirements-dev.txt

# Bring each catalogue in bot/wording/locale up to date with the source.
messages: $(VENV)/run.stamp
	$(BIN)/pybabel -q extract bot --ignore-dirs "node_modules __pycache__" --no-location --sort-output --project spider-solitaire-bot -o $(VENV)/messages.pot
	for file in bot/wording/locale/*.po; do $(BIN)/pybabel -q update -i $(VENV)/messages.pot -o $$file \
		-l $$(basename $$file .po) --ignore-obsolete --ignore-pot-creation-date -w 100; done

# Rewrite the page's TypeScript types of the socket's frames from their Python classes.
frames: $(VENV)/run.stamp
	$(BIN)/python -m bot.platforms.browser.tooling.frame_types

$(TOOLING)/node_modules: $(TOOLING)/package.json
	npm --prefix $(TOOLING) install --silent --no-audit --no-fund
	@touch $@

# From outside this folder, or pyenv would demand the Python that .python-version names for Heroku.
$(BIN)/pip:
	@cd / && $(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed; name one with make PYTHON=python3.11")'
	@cd / && $(PYTHON) -m venv "$(abspath $(VENV))" || { echo "On Debian or Ubuntu, first: apt install python3-venv" >&2; exit 1; }

$(VENV)/run.stamp: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV)…" >&2
	@$(PIP) -r requirements.txt </dev/null
	@$(PIP) --no-deps -e . </dev/null
	@touch $@

$(VENV)/dev.stamp: requirements-dev.txt $(VENV)/run.stamp
	$(PIP) -r requirements-dev.txt
	@touch $@
