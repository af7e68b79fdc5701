PYTHON ?= python3
ENVS ?= build/versions
BIN := .venv/bin
# Two processes share the tests, so a library that starts threads of its own would only slow them.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadscope

# The tests start Python hundreds of times, and it should not compile the same files each time.
unexport PYTHONDONTWRITEBYTECODE

.PRECIOUS: .venv/%-installed
.PHONY: course quick test test-commands test-browser site-for-tests test-site test-engines versions sweeps lint bench coverage site notebooks key handout data badge

# Opens a copy of the chapters, so that neither git nor `make notebooks` touches a learner's work.
course: .venv/course-installed
	$(BIN)/edumetrics $(ARGS)

quick: lint
	$(PYTEST) -m "not slow" $(or $(ARGS),tests)

test: lint
	$(PYTEST) $(ARGS)

test-commands: .venv/test-installed
	$(PYTEST) --dist load $(or $(ARGS),tests/commands)

test-browser: .venv/test-installed
	$(PYTEST) --dist load $(or $(ARGS),tests/browser)

# The address is made up, so that the links to Binder are tested too.
site-for-tests: .venv/test-installed
	$(BIN)/python -m tools.site --for-tests https://github.com/ada/course

test-site: site-for-tests
	$(PYTEST) --dist load $(or $(ARGS),tests/site)

test-engines: site-for-tests build/geckodriver
	$(PYTEST) --dist loadgroup $(or $(ARGS),tests/engines)

build/geckodriver:
	micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$(CURDIR)/$@" geckodriver

versions: .venv/test-installed
	OMP_NUM_THREADS=1 $(BIN)/python -m tools.versions --folder "$(ENVS)" $(ARGS)

sweeps:
	SWEEPS=1 $(MAKE) test test-commands test-browser test-site test-engines versions

lint: .venv/test-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/bench-installed
	$(BIN)/python -m tools.bench $(ARGS)

coverage: .venv/test-installed
	$(BIN)/python -m tools.coverage $(ARGS)

site: .venv/site-installed
	$(BIN)/python -m tools.site $(URL)

notebooks: .venv/test-installed
	$(BIN)/python -m tools.notebooks $(ARGS)

key: .venv/course-installed
	$(BIN)/python -m tools.answer_key

handout: .venv/course-installed
	$(BIN)/edumetrics --without-solutions $(or $(ARGS),build/handout)

data: .venv/data-installed
	$(BIN)/python -m tools.rebuild_data

badge:
	$(PYTHON) -m tools.badge $(URL)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "The course needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/course-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install -e .
	touch $@

# Maintainers' tools come through uv, which is several times faster than pip.
.venv/%-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python -m uv pip install --quiet --python $(BIN)/python -e '.[$*]'
	touch $@
