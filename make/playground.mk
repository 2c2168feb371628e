# The playground: a static page on the npm package, its tests in a browser, and its picture in the README.

PLAYGROUND := $(BUILD)/playground
# With PLAYGROUND_HOST=0.0.0.0 a phone on the same network can open it.
PLAYGROUND_HOST ?= localhost

.PHONY: playground playground-site playground-picture test-playground lint-playground

playground-site: js needs-node
	rm -rf $(PLAYGROUND)
	$(TSC) -p examples/playground
	cp $(addprefix examples/playground/,index.html style.css icon.svg) $(PLAYGROUND)
	cp -R $(BUILD)/js $(PLAYGROUND)/hitmask

playground: playground-site
	$(NODE_BIN)/vite preview --outDir $(PLAYGROUND) --host $(PLAYGROUND_HOST)

playground-picture: playground-site needs-browser
	node tests/playground/picture.js docs/playground.png

ci: test-playground

test-playground: playground-site needs-browser
	node --test tests/playground/page.test.js

lint: lint-playground

lint-playground: $(BUILD)/js/index.js needs-node
	$(TSC) -p examples/playground --noEmit
	$(ESLINT) examples/playground tests/playground
