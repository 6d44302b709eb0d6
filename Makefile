# The jobs of a developer. Each installs what it lacks first; CMake does the building.
export CMAKE_GENERATOR ?= Ninja
JOBS ?= $(shell nproc)
PYTHON := /usr/bin/python3
VENVS := .deps/venvs
SOURCES = $(shell find include src tests examples -name '*.[ch]' -o -name '*.cc')
SCRIPTS = .ci/run $(filter-out %.py %/__pycache__,$(wildcard scripts/*))

.PHONY: all configure test-programs demo sanitized test test-services soak linters lint format bench clean
.NOTPARALLEL:

all: configure
	cmake --build build --parallel $(JOBS) --target troth troth_shared

configure:
	@scripts/setup build
	@cmake -S . -B build --log-level=WARNING >/dev/null

test-programs: configure
	@scripts/setup test
	cmake --build build --parallel $(JOBS)

demo: all
	@scripts/demo

sanitized: test-programs
	@cmake -S . -B build-sanitize -DTROTH_SANITIZE=ON --log-level=WARNING >/dev/null
	cmake --build build-sanitize --parallel $(JOBS) --target c_tests

test: sanitized
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error
	ctest --test-dir build-sanitize --parallel $(JOBS) --output-on-failure --no-tests=error
	$(PYTHON) -m pytest -q --numprocesses $(JOBS)

soak: sanitized
	TROTH_SOAK=1 build-sanitize/tests/test_out_of_memory
	$(PYTHON) -m pytest -q -m soak

test-services: test-programs
	@scripts/setup npm
	@scripts/venv services --system-site-packages $(shell grep -v '^#' tests/requirements.txt)
	$(VENVS)/services/bin/python -m pytest -q -m services --no-skips

linters:
	@scripts/setup lint
	@scripts/venv lint ruff==0.17.8 mypy==2.5.0

lint: configure linters
	$(PYTHON) scripts/check_includes.py src
	@clang-format --dry-run --Werror $(SOURCES)
	shellcheck $(SCRIPTS)
	$(VENVS)/lint/bin/ruff check .
	$(VENVS)/lint/bin/ruff format --check .
	$(VENVS)/lint/bin/mypy
	find src tests -name '*.c' -o -name '*.cc' | xargs -n 4 -P $(JOBS) clang-tidy -p build --quiet

format: linters
	@clang-format -i $(SOURCES)
	$(VENVS)/lint/bin/ruff format .

# For a part of it: make bench ARGS="--only verify.csv --rows 1000000"
bench: all
	@scripts/setup python
	$(PYTHON) -m bench $(ARGS)

clean:
	rm -rf build build-sanitize
