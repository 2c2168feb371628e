# The commands that the README names. Each part of the project keeps its own rules in make/.

CARGO ?= cargo
TARGET := $(or $(CARGO_TARGET_DIR),target)
RELEASE := $(abspath $(TARGET)/release)
BUILD := build

BUILD_LIBRARY = $(CARGO) build --release
PRINT_HEADER = $(CARGO) run -q --profile quick -p hitmask-header

# Every run of the Rust tests has the same features, so that they are compiled once.
CARGO_TEST = $(CARGO) test --features mint

WARNINGS := -Wall -Wextra -Wpedantic -Werror
# How a C program of this repository is compiled against the library in the tree.
C_PROGRAM = $(CC) -std=c99 -O2 $(WARNINGS) -Iinclude $(CFLAGS)
LINK_HITMASK = -L$(RELEASE) -Wl,-rpath,$(RELEASE) -lhitmask -lm

.PHONY: all library header ci test test-rust lint lint-rust lint-header

# Plain `make`. It installs nothing: Rust finds the system's linker, or says that there is none.
all:
	$(BUILD_LIBRARY)

# The same for the other rules, which may install what they need.
library: needs-c
	$(BUILD_LIBRARY)

header:
	$(PRINT_HEADER) > include/hitmask.h.new
	mv include/hitmask.h.new include/hitmask.h

$(BUILD):
	mkdir -p $@

# What CI runs. Slow checks add themselves here, and quick ones to `test`.
ci: lint test

test: test-rust

test-rust: needs-gl
	$(CARGO_TEST) --no-fail-fast

lint: lint-rust lint-header

lint-rust:
	$(CARGO) fmt --all --check
	$(CARGO) clippy -p hitmask -p hitmask-header --all-targets --features hitmask/mint -- -D warnings
	$(CARGO) clippy --no-default-features -- -D warnings

lint-header:
	$(PRINT_HEADER) | diff -u include/hitmask.h - || { echo 'Run `make header`.'; exit 1; }
	$(CC) -std=c99 $(WARNINGS) -fsyntax-only -x c include/hitmask.h
	$(CXX) -std=c++11 $(WARNINGS) -fsyntax-only -x c++ include/hitmask.h

include $(sort $(wildcard make/*.mk))
