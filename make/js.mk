# The npm package, and the tools of all JavaScript and TypeScript in the repository.

JS := bindings/js
NODE_BIN := $(JS)/node_modules/.bin
ESLINT := $(NODE_BIN)/eslint --config $(JS)/eslint.config.js --max-warnings 0
TSC := $(NODE_BIN)/tsc

.PHONY: needs-node needs-browser lint-js

# Debian 12's own node is too old for these tools, so none is installed here.
needs-node:
	@command -v npm > /dev/null || { echo 'This needs node 20.19 or later, with npm.'; exit 1; }
	@cd $(JS) && flock . sh -c 'cmp -s package-lock.json node_modules/installed || \
		{ npm ci --no-audit --no-fund --loglevel error && cp package-lock.json node_modules/installed; }'

needs-browser: needs-node
	@tools/need 'a browser' chromium

lint: lint-js

lint-js: needs-node
	$(ESLINT) $(JS)
