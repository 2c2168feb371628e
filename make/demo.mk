# The demo, and the README's first program.

.PHONY: demo test-demo

$(BUILD)/demo $(BUILD)/first: $(BUILD)/%: examples/%.c library needs-c | $(BUILD)
	$(C_PROGRAM) $< -o $@ $(LINK_HITMASK)

# The demo runs without GL, so it goes on if that cannot be installed.
demo: $(BUILD)/demo
	-@$(MAKE) --no-print-directory needs-gl
	$< $(BUILD)/demo.png $(if $(ART),"$(patsubst ~/%,$(HOME)/%,$(ART))"/*)

test: test-demo

test-demo: $(BUILD)/demo $(BUILD)/first needs-gl
	$< $(BUILD)/demo.png | grep 'The two agree'
	$< $(BUILD)/own-art.png docs/demo.png Makefile | grep '1 textures'
	__EGL_VENDOR_LIBRARY_FILENAMES=none $< $(BUILD)/no-gl.png | grep 'no GL driver'
	cmp $(BUILD)/no-gl.png $(BUILD)/demo.png
	$(BUILD)/first docs/demo.png | grep 'pixels shared'
	sed -n '/^```c$$/,/^```$$/p' README.md | sed '1d;$$d' | diff - examples/first.c
