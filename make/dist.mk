# Release archives, in dist/, of the libraries that `make test-platforms` runs.

ARCHIVES := dist/hitmask-*-linux-x64.tar.gz dist/hitmask-*-linux-arm64.tar.gz dist/hitmask-*-win-x64.zip

.PHONY: dist test-dist

dist: stage-linux-x64 stage-linux-arm64 stage-win-x64 needs-python
	rm -f $(ARCHIVES)
	$(PYTHON) tools/archive.py $(STAGE)/linux-x64
	$(WITH_OLD_RUST) $(PYTHON) tools/archive.py $(STAGE)/linux-arm64 && $(PYTHON) tools/archive.py $(STAGE)/win-x64

ci: test-dist

test-dist: dist
	@tools/need QEMU qemu-user
	$(WITH_PYTHON) tests/install/archives $(ARCHIVES)

.PHONY: test-link-flags

test-platforms: test-link-flags

test-link-flags: needs-mingw needs-python
	$(WITH_OLD_RUST) $(WITH_PYTHON) tests/install/natives $(OLD_CARGO)

OWN_ACTIONLINT := $(abspath $(BUILD)/actionlint/bin/actionlint)
ACTIONLINT ?= $(or $(shell command -v actionlint),$(OWN_ACTIONLINT))

.PHONY: lint-workflow

$(OWN_ACTIONLINT):
	$(call conda-install,actionlint,$(BUILD)/actionlint,actionlint,Install actionlint$(comma) or name it in ACTIONLINT.)

lint: lint-workflow

lint-workflow: $(filter $(OWN_ACTIONLINT),$(ACTIONLINT))
	@tools/need ShellCheck shellcheck
	$(ACTIONLINT) .github/workflows/*.yml
