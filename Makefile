# Each target sets up what it needs first. Only Python 3.11 or later and make must be there.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: run test test-slow lint bench pins redis test-tools

# Serve Telegram, or open the playground if there is no token.
run: .venv/installed redis
	@exec $(BIN)/yesnope

# The tests start many processes, and each would compile the source anew.
unexport PYTHONDONTWRITEBYTECODE

# The tests spend much of their time waiting, so four processes keep two cores busy.
test: .venv/installed-dev redis test-tools
	$(BIN)/pytest -n 4 --dist loadgroup

# The tests that take real time, or start many processes or browsers.
test-slow: .venv/installed-dev redis test-tools
	$(BIN)/pytest -m slow -n 2 --dist loadgroup

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev redis
	$(BIN)/python -m bench

# Pin what pyproject.toml asks for. `make pins PINS=--upgrade` also moves to the newest versions.
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-annotate --custom-compile-command "make pins"
pins: | .venv/installed-dev
	$(COMPILE) $(PINS) --output-file requirements.txt
	$(COMPILE) $(PINS) --extra dev --constraints requirements.txt --output-file requirements-dev.txt

.venv/installed: pyproject.toml requirements.txt
	@sh scripts/set_up.sh venv "$(PYTHON)"
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	@touch $@

.venv/installed-dev: pyproject.toml requirements-dev.txt
	@sh scripts/set_up.sh venv "$(PYTHON)"
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt -e '.[dev]'
	@touch $@ .venv/installed

redis test-tools:
	@sh scripts/set_up.sh $@

# The system's programs are looked for with the Python that the step before has set up.
.NOTPARALLEL:
