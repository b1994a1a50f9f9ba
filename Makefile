# Each target makes the virtual environment that it needs.
PYTHON ?= python3
BIN := .venv/bin
BUILD_INPUTS := pyproject.toml setup.py $(shell find csrc -name '*.[ch]' -o -name '*.py')
C_FILES := $(shell find csrc tests benchmarks -name '*.[ch]' -o -name '*.cpp')

.PHONY: demo test lint test-c test-cross test-asan bench bench-quick dist check-dist fuzz

demo: .venv-demo/ready
	@.venv-demo/bin/python examples/demo.py

test: .venv/ready
	$(BIN)/python tools/each_backend.py

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)

test-c:
	tools/test_c.sh $(CC) -O3
	tools/test_c.sh $(CC) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
	tools/test_c.sh $(CC) -O1 -g -fsanitize=thread

test-cross:
	tools/test_c.sh clang -O3
	RUN=qemu-aarch64 tools/test_c.sh aarch64-linux-gnu-gcc -O3 -static

test-asan: .venv/ready
	tools/test_asan.sh $(BIN)/python

bench: .venv/peers
	$(BIN)/pytest benchmarks -q --benchmark-quiet --benchmark-json=build/benchmarks.json
	$(BIN)/python benchmarks/report.py build/benchmarks.json --publish

bench-quick: .venv/ready
	$(BIN)/pytest benchmarks -q --quick --benchmark-quiet --benchmark-json=build/quick.json
	$(BIN)/python benchmarks/report.py build/quick.json

dist: .venv/ready
	PATH="$(CURDIR)/$(BIN):$$PATH" tools/dist.sh

check-dist: dist
	$(BIN)/python tools/check_installs.py

fuzz: .venv/ready
	$(BIN)/pip install -q atheris
	$(BIN)/python tools/fuzz.py text -max_total_time=600
	$(BIN)/python tools/fuzz.py state -max_total_time=600

.venv/ready: EXTRA := dev
.venv-demo/ready: EXTRA := numpy
.venv/ready .venv-demo/ready: $(BUILD_INPUTS)
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q --disable-pip-version-check -e '.[$(EXTRA)]'
	mkdir -p build
	touch $@

# A peer that will not install is reported as missing.
.venv/peers: .venv/ready
	for peer in pkrbot pokerfast pydealer; do $(BIN)/pip install -q $$peer || true; done
	touch $@
