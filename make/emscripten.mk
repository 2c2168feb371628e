# The static library for Emscripten, the platformer in a browser, and their tests.

EMSCRIPTEN_STAGE := $(abspath $(BUILD)/stage/emscripten)
EMSCRIPTEN_LIBRARY := $(EMSCRIPTEN_STAGE)/lib/libhitmask.a
EMSCRIPTEN_TARGET := wasm32-unknown-emscripten
# Further features of WebAssembly, such as +simd128,+atomics,+bulk-memory.
EMSCRIPTEN_FEATURES ?=
# An Emscripten before 3.1.74, such as Unity's, cannot optimise an object with all of Rust's default features.
EMSCRIPTEN_RUSTFLAGS = -Ctarget-cpu=mvp -Ctarget-feature=+mutable-globals,+nontrapping-fptoint,+sign-ext \
	$(addprefix -Ctarget-feature=,$(EMSCRIPTEN_FEATURES))

CONDA_EMSCRIPTEN := $(abspath $(BUILD)/emscripten-4.0.9)
# With an Emscripten of your own: make platformer-web EMCC=emcc
EMCC ?= PATH=$(CONDA_EMSCRIPTEN)/bin:"$$PATH" emcc

.PHONY: emscripten needs-emcc platformer-web platformer-page lint-emscripten
.PHONY: test-emscripten test-emscripten-old test-platformer-web

# The standard library is built too, since the one that Rust ships has those features, and needs exceptions to link.
# -Zbuild-std-features with no list leaves out unwinding and backtraces.
emscripten: needs-wasm-cargo
	$(WASM_ENV) RUSTC_BOOTSTRAP=1 RUSTFLAGS='$(strip $(EMSCRIPTEN_RUSTFLAGS))' $(WASM_CARGO) rustc --locked --lib \
		--crate-type staticlib --target $(EMSCRIPTEN_TARGET) --profile wasm --target-dir $(TARGET)/emscripten \
		--no-default-features --features image,saving,shapes,threads -Zbuild-std=std,panic_abort -Zbuild-std-features=
	mkdir -p $(EMSCRIPTEN_STAGE)/lib $(EMSCRIPTEN_STAGE)/include
	cp include/hitmask.h include/hitmask.hpp $(EMSCRIPTEN_STAGE)/include
	cp $(TARGET)/emscripten/$(EMSCRIPTEN_TARGET)/wasm/libhitmask.a $(EMSCRIPTEN_LIBRARY)
	$(WASM_ENV) $(call copy-licenses,.,$(EMSCRIPTEN_STAGE)/share/doc/hitmask)

needs-emcc: $(if $(findstring $(CONDA_EMSCRIPTEN),$(EMCC)),$(CONDA_EMSCRIPTEN)/bin/emcc)

$(CONDA_EMSCRIPTEN)/bin/emcc:
	$(call conda-install,Emscripten (2 GB),$(CONDA_EMSCRIPTEN),$(subst -,=,$(notdir $(CONDA_EMSCRIPTEN))), \
		Install micromamba$(comma) or set EMCC to your own emcc.)

PLATFORMER_PAGE := $(BUILD)/platformer-web
PORT ?= 8000

# The blocks of JavaScript need GNU C. conda-forge's Emscripten cannot optimise: its Binaryen is too old for it.
platformer-page: emscripten needs-emcc
	mkdir -p $(PLATFORMER_PAGE)
	cp $(addprefix examples/platformer/,web/index.html tiles.png) $(PLATFORMER_PAGE)
	$(EMCC) -std=gnu99 -Wall -Wextra -Werror -I$(EMSCRIPTEN_STAGE)/include -DPLATFORMER_FOLDER='""' \
		$(addprefix examples/platformer/,game.c level.c draw.c web/*.c) $(EMSCRIPTEN_LIBRARY) \
		$(foreach file,level.tmj tiles.png,--embed-file examples/platformer/$(file)@/$(file)) \
		-o $(PLATFORMER_PAGE)/platformer.js

platformer-web: platformer-page
	@tools/need 'Python 3' python3
	python3 -m http.server --bind 127.0.0.1 --directory $(PLATFORMER_PAGE) $(PORT)

EMSCRIPTEN_TESTS := $(BUILD)/emscripten-tests
# TIFF needs more memory than a program starts with.
EMSCRIPTEN_FILES_TEST := -std=gnu99 -Wall -Wextra -Werror -I$(EMSCRIPTEN_STAGE)/include tests/emscripten/files.c \
	$(EMSCRIPTEN_LIBRARY) --embed-file $(EMSCRIPTEN_TESTS)/images@/images -sALLOW_MEMORY_GROWTH

$(EMSCRIPTEN_TESTS)/images: tests/emscripten/draw_images.py | needs-python
	rm -rf $@
	$(PYTHON) $< $@

ci: test-emscripten test-emscripten-old test-platformer-web

# With no optimisation, as in a plain `emcc`, which also checks for an overflow of the stack.
test-emscripten: emscripten needs-emcc needs-node $(EMSCRIPTEN_TESTS)/images
	$(EMCC) $(filter-out -O2,$(SAME_SOURCES)) $(EMSCRIPTEN_LIBRARY) -o $(EMSCRIPTEN_TESTS)/same.js
	$(same) ' cpu refused: .*WebGL 2' node $(EMSCRIPTEN_TESTS)/same.js headless
	$(EMCC) $(EMSCRIPTEN_FILES_TEST) -o $(EMSCRIPTEN_TESTS)/files.js
	node $(EMSCRIPTEN_TESTS)/files.js

# Debian 12's Emscripten is 3.1.6, and Unity 2022.3 has 3.1.8. Only Debian's own node knows where its modules are.
DEBIAN_EMCC := NODE_PATH=/usr/share/nodejs /usr/bin/emcc -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0

# Unity's player may keep any function, so each is linked.
test-emscripten-old: emscripten needs-node $(EMSCRIPTEN_TESTS)/images
	@tools/need "Debian's Emscripten" emscripten
	$(DEBIAN_EMCC) $(SAME_SOURCES) $(EMSCRIPTEN_LIBRARY) -o $(EMSCRIPTEN_TESTS)/old-same.js \
		-sEXPORTED_FUNCTIONS=_main$$(sed -n 's/^[A-Za-z].*\b\(hm_[a-z0-9_]*\)(.*/,_\1/p' include/hitmask.h | tr -d '\n')
	$(same) ' cpu' node $(EMSCRIPTEN_TESTS)/old-same.js
	$(DEBIAN_EMCC) $(EMSCRIPTEN_FILES_TEST) -o $(EMSCRIPTEN_TESTS)/old-files.js
	node $(EMSCRIPTEN_TESTS)/old-files.js

test-platformer-web: platformer-page needs-browser
	PAGE=$(PLATFORMER_PAGE) node --test tests/emscripten/platformer.mjs

lint-js: lint-emscripten

lint-emscripten: needs-node
	$(ESLINT) tests/emscripten
