# The C ABI as WebAssembly modules that import nothing, one with SIMD and one without.

WASM_MODULES := $(BUILD)/wasm/hitmask.wasm $(BUILD)/wasm/hitmask-simd.wasm

# With rustup's target and a Binaryen of your own: make wasm WASM_CARGO=cargo WASM_OPT=wasm-opt
WASM_CARGO ?= $(OLD_CARGO)
WASM_OPT ?= $(BINARYEN)/bin/wasm-opt
BINARYEN := $(abspath $(BUILD)/binaryen)

# Cargo runs the rustc that it finds on the path.
WASM_ENV = $(if $(findstring /,$(WASM_CARGO)),PATH=$(abspath $(dir $(WASM_CARGO))):"$$PATH")
WASM_BUILD = --locked --target $(WASM) --no-default-features --features saving,shapes
WASM_SOURCES := $(shell find src -name '*.rs') Cargo.toml Cargo.lock make/wasm.mk

# A panic's message names its file, which should not give away the folders of whoever built the module.
WASM_RUSTFLAGS = --remap-path-prefix=$${CARGO_HOME:-$$HOME/.cargo}=cargo \
	--remap-path-prefix=$$($(WASM_ENV) rustc --print sysroot)=rust
# Even when it optimises for size, LLVM inlines a function marked #[inline] up to a cost of 325.
WASM_RUSTFLAGS += -Cllvm-args=-inlinehint-threshold=150
# rustc does not vectorise loops at opt-level "s", so here LLVM is asked for small code directly.
$(BUILD)/wasm/hitmask-simd.wasm: WASM_RUSTFLAGS += -Ctarget-feature=+simd128 -Copt-level=3 \
	-Cllvm-args=-force-attribute=optsize
# Gzip finds more repeats if functions stay apart, and if those from one generic function are neighbours.
WASM_PASSES := -Oz --one-caller-inline-max-function-size 0 --reorder-functions-by-name

.PHONY: wasm test-wasm bench-wasm lint-wasm clippy-wasm

wasm: $(WASM_MODULES)

.PHONY: needs-wasm-cargo
needs-wasm-cargo: $(filter $(OLD_CARGO),$(WASM_CARGO))

$(BINARYEN)/bin/wasm-opt:
	$(call conda-install,Binaryen,$(BINARYEN),binaryen,Install micromamba$(comma) or set WASM_OPT to your own wasm-opt.)

$(WASM_MODULES): $(BUILD)/wasm/%.wasm: $(WASM_SOURCES) | needs-wasm-cargo $(filter $(BINARYEN)/%,$(WASM_OPT))
	$(WASM_ENV) RUSTFLAGS="$(WASM_RUSTFLAGS)" $(WASM_CARGO) rustc $(WASM_BUILD) --lib --crate-type cdylib \
		--profile wasm --target-dir $(TARGET)/wasm/$*
	mkdir -p $(@D)
	$(WASM_OPT) $(WASM_PASSES) $(TARGET)/wasm/$*/$(WASM)/wasm/hitmask.wasm -o $@.$$$$ && mv $@.$$$$ $@

# The program's data lies past the module's own.
$(SAME)/wasi.wasm: $(wildcard tests/same/*.[ch]) include/hitmask.h | $(SAME)
	@tools/need 'Clang for WebAssembly' clang lld wasi-libc libclang-rt-dev-wasm32
	clang --target=wasm32-wasi $(SAME_SOURCES) -o $@ \
		-Wl,--import-memory,--allow-undefined,--global-base=4194304,-z,stack-size=1048576

RUN_WASI := node --no-warnings tests/wasm/run.mjs

ci: test-wasm clippy-wasm

# With 2304 MB set aside, every address that the library allocates is negative as an i32.
test-wasm: js $(SAME)/wasi.wasm needs-node
	$(same) ' portable cpu' $(RUN_WASI) $(BUILD)/wasm/hitmask.wasm 16 $(SAME)/wasi.wasm
	$(same) ' simd128 cpu' $(RUN_WASI) $(BUILD)/wasm/hitmask-simd.wasm 16 $(SAME)/wasi.wasm
	$(same) ' portable cpu' $(RUN_WASI) $(BUILD)/wasm/hitmask-simd.wasm 16 $(SAME)/wasi.wasm portable
	$(same) ' simd128 cpu refused: .*WebGL 2' $(RUN_WASI) $(BUILD)/wasm/hitmask-simd.wasm 2304 $(SAME)/wasi.wasm headless
	node --test tests/wasm/*.test.mjs

bench: js

bench-wasm: js
	$(CARGO) bench --bench web

clippy-wasm: needs-wasm-cargo
	$(WASM_ENV) RUSTFLAGS=-Ctarget-feature=+simd128 $(WASM_CARGO) clippy $(WASM_BUILD) \
		--target-dir $(TARGET)/wasm/clippy -- -D warnings

lint-js: lint-wasm

lint-wasm: needs-node
	$(ESLINT) tests/wasm benches/web
