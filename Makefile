# Each target installs what it needs, and no more, into the virtual environment .venv.
PYTHON ?= python3
NEWER_PYTHONS ?= 3.14 3.15
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install -q --disable-pip-version-check
BUILD_INPUTS := pyproject.toml setup.py $(shell find csrc src/fastcards/include -name '*.[ch]' -o -name '*.py')
C_FILES := $(shell find csrc src tests benchmarks -name '*.[ch]' -o -name '*.cpp')

# The tests start hundreds of interpreters, and without bytecode each would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint test-c test-arm test-cross test-platforms test-3.14 test-3.14-quick test-floors test-asan test-asan-quick bench bench-quick dist check-dist fuzz

demo: .venv/built
	@$(BIN)/python examples/demo.py

test: .venv/built .venv/group-test
	$(BIN)/python tools/each_backend.py -m 'not slow'

test-slow: .venv/built .venv/group-test
	$(BIN)/pytest -q -m slow

lint: .venv/built .venv/group-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)

test-c:
	tools/test_c.sh $(CC) -O3
	tools/test_c.sh $(CC) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
	tools/test_c.sh $(CC) -O1 -g -fsanitize=thread

test-arm:
	RUN=qemu-aarch64-static tools/test_c.sh aarch64-linux-gnu-gcc -O2 -static

# qemu's EPYC is a Zen 1, so the kernels take the way round PDEP.
test-cross: test-arm
	RUN='qemu-x86_64-static -cpu EPYC' tools/test_c.sh clang -O2 -static

test-platforms: .venv/built .venv/group-test
	$(PIP_INSTALL) uv ziglang
	tools/platforms/run.sh zig
	tools/platforms/run.sh windows
	tools/platforms/run.sh aarch64
	tools/platforms/run.sh avx512

# These three keep environments of their own, in build/.
test-3.14 test-floors: test-%:
	tools/test_versions.sh $*

# The tests that depend most on the interpreter: its C API, threads, signals, pickles and exit
test-3.14-quick:
	tools/test_versions.sh 3.14 $(addprefix tests/,core/backend core/cards core/piles core/support contracts tricks compat/test_stored_data.py)

test-asan: .venv/built .venv/group-test
	tools/test_asan.sh $(BIN)/python --c-only

# The time of test_dealer.py goes on counting in Python, and other files reach the same C.
test-asan-quick: .venv/built .venv/group-test
	tools/test_asan.sh $(BIN)/python --fastest-only --ignore tests/dealer/test_dealer.py

# `make bench` measures everything and publishes it. `make bench K=hands.py` only reports the cases
# that match K, an expression for pytest's -k.
bench: .venv/built .venv/group-bench .venv/peers
	rm -rf build/benchmarks.json build/newer && mkdir -p build/newer
	$(BIN)/pytest benchmarks -q -k '$(K)' --benchmark-quiet --benchmark-json=build/benchmarks.json
	$(if $(K),,tools/bench_newer.sh $(NEWER_PYTHONS))
	$(BIN)/python benchmarks/report.py build/benchmarks.json $$(find build/newer -type f | sort) $(if $(K),,--publish)

bench-quick: .venv/built .venv/group-bench
	mkdir -p build && rm -f build/quick.json
	$(BIN)/pytest benchmarks -q --quick --benchmark-quiet --benchmark-json=build/quick.json
	$(BIN)/python benchmarks/report.py build/quick.json

dist: .venv/group-release
	PATH="$(CURDIR)/$(BIN):$$PATH" tools/dist.sh

check-dist: dist
	$(BIN)/python tools/check_installs.py

fuzz: .venv/built
	$(PIP_INSTALL) atheris
	$(BIN)/python tools/fuzz.py text -max_total_time=600
	$(BIN)/python tools/fuzz.py pbn -max_total_time=600
	$(BIN)/python tools/fuzz.py lin -max_total_time=600
	$(BIN)/python tools/fuzz.py orders -max_total_time=600
	$(BIN)/python tools/fuzz.py range -max_total_time=600
	$(BIN)/python tools/fuzz.py script -max_total_time=600
	$(BIN)/python tools/fuzz.py state -max_total_time=600

# Each file below is a stamp: it records that one step of setting up .venv is done.

# Dependency groups need pip 25.1, and a new environment may come with an older one.
.venv/created:
	$(PYTHON) -m venv .venv
	$(PIP_INSTALL) 'pip>=25.1'
	touch $@

# All targets share this one build of the extension.
.venv/built: $(BUILD_INPUTS) | .venv/created
	$(PIP_INSTALL) -e '.[numpy]'
	touch $@

# A dependency group of pyproject.toml, such as .venv/group-test.
.venv/group-%: pyproject.toml | .venv/created
	$(PIP_INSTALL) --group $*
	touch $@

# More libraries to compare with. One that will not install is reported as missing.
.venv/peers: | .venv/created
	for peer in pkrbot pokerfast pydealer xiapl; do $(PIP_INSTALL) $$peer || true; done
	touch $@
