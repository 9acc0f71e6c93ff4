PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock

.PHONY: run demo test test-postgres lint faults bench messages lock screenshots

run: .venv/app
	$(BIN)/trainer serve $(ARGS)

demo: .venv/app
	$(BIN)/trainer serve --demo $(ARGS)

test: .venv/test
	$(BIN)/python -m pytest -n 2 $(ARGS)

# The storage and web tests, on a PostgreSQL server that the run starts and throws away.
test-postgres: .venv/test
	$(BIN)/python -m tests.postgres $(ARGS)

# Kills, full disks, oversized files, fuzzing and mutants. Slow.
faults: .venv/test .venv/faults
	$(BIN)/python -m pytest -s tests/faults $(ARGS)

lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/test
	$(BIN)/python -m benchmarks $(ARGS)

# Retakes the pictures in docs/images.
screenshots: .venv/test
	$(BIN)/python -m tests.browser.screenshots $(ARGS)

# Brings the Spanish catalogs in line with the source. New entries go to the one named in ARGS.
messages: .venv/app
	$(BIN)/python -m tests.messages $(ARGS)

lock: .venv/app
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

.venv/app: pyproject.toml requirements.lock
	test -d .venv || $(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/test .venv/lint .venv/faults: .venv/app
	$(INSTALL) --editable ".[$(@F)]"
	touch $@
