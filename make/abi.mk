# The ABI holds: the header only gains, the library exports just what it declares, and both lay structs out alike.

LAYOUTS := $(BUILD)/layouts
# $(call symbols,OPTIONS FILE) lists the names that nm finds.
symbols = nm $(1) | awk '{ print $$NF }' | sort
# $(call check-exports,SHARED_LIBRARY)
check-exports = $(call symbols,-D --defined-only $(1)) | $(PYTHON) tools/abi/symbols.py
CHECK_LAYOUTS = check --manifest-path $(LAYOUTS)/Cargo.toml

.PHONY: abi layouts test-abi

abi: needs-python
	$(PYTHON) tools/abi/contract.py --record

layouts: needs-python
	$(PYTHON) tools/abi/assertions.py $(LAYOUTS)

test: test-abi

# The 32-bit layouts are checked with the other platforms.
test-abi: library layouts needs-c
	$(PYTHON) tools/abi/test_contract.py
	$(PYTHON) tools/abi/contract.py
	$(call check-exports,$(RELEASE)/libhitmask.so)
	$(CC) -std=c11 -Iinclude -fsyntax-only $(LAYOUTS)/layouts.c
	$(CARGO) $(CHECK_LAYOUTS) --target-dir $(TARGET)
