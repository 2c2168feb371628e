# The npm package, and the tools of all JavaScript and TypeScript in the repository.

JS := bindings/js
NODE_BIN := $(JS)/node_modules/.bin
ESLINT := $(NODE_BIN)/eslint --config $(JS)/eslint.config.js --max-warnings 0
TSC := $(NODE_BIN)/tsc

JS_ABI = $(PYTHON) -B tools/abi/generate_typescript.py
node-test = node --expose-gc --test --test-concurrency=1 --test-reporter=spec $(1:%=$(JS)/tests/%.test.js)

.PHONY: needs-node needs-browser js js-abi npm lint-js test-js test-js-node test-js-browser test-packages-npm

# Debian 12's own node is too old for these tools, so none is installed here.
needs-node:
	@command -v npm > /dev/null || { echo 'This needs node 20.19 or later, with npm.'; exit 1; }
	@cd $(JS) && flock . sh -c 'cmp -s package-lock.json node_modules/installed || \
		{ npm ci --no-audit --no-fund --loglevel error && cp package-lock.json node_modules/installed; }'

needs-browser: needs-node
	@tools/need 'a browser' chromium

js-abi: needs-python
	$(JS_ABI)

# The package's scripts, types and modules. Other rules serve this folder, so it is only made when it is out of date.
js: $(BUILD)/js/index.js $(BUILD)/js/hitmask.wasm $(BUILD)/js/hitmask-simd.wasm

$(BUILD)/js/index.js: $(wildcard $(JS)/src/*.ts $(JS)/src/*/*.ts $(JS)/*.json) | needs-node
	rm -rf $(@D)/*.js $(@D)/*.ts $(@D)/abi
	$(TSC) --project $(JS) --noEmitOnError
	cp $(JS)/package.json $(@D)

$(BUILD)/js/%.wasm: $(BUILD)/wasm/%.wasm
	mkdir -p $(@D)
	cp $< $@

npm: js
	rm -rf $(BUILD)/npm
	cp -R $(BUILD)/js $(BUILD)/npm
	cp $(JS)/README.md $(BUILD)/npm
	$(call copy-licenses,$(JS),$(BUILD)/npm)
	mkdir -p dist
	cd $(BUILD)/npm && npm pkg delete devDependencies && npm pack --loglevel error --pack-destination $(abspath dist)

ci: test-js
test-js: test-js-node test-js-browser
test-packages: test-packages-npm

test-js-node: js
	$(call node-test,api bad-input lifetimes memory same)

test-js-browser: js library needs-browser needs-python
	$(WITH_PACKAGE) $(call node-test,browser game manual)

test-packages-npm: npm needs-browser
	$(call node-test,installed)

lint: lint-js

lint-js: needs-node needs-python
	$(JS_ABI) --check
	$(TSC) --project $(JS) --noEmit
	$(ESLINT) $(JS)
