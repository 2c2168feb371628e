# The Godot addon, its demo and its tests. They use the Godot in GODOT or on PATH, else Debian's.

DEBIAN_GODOT := $(abspath $(BUILD)/debian-godot/godot)
GODOT ?= $(or $(shell command -v godot || command -v godot4),$(DEBIAN_GODOT))
DEBIAN_TEMPLATE := $(dir $(DEBIAN_GODOT))template
# The release template for Linux. If it is empty, the one that is installed for GODOT.
GODOT_TEMPLATE ?= $(if $(filter $(DEBIAN_GODOT),$(GODOT)),$(DEBIAN_TEMPLATE))
GODOT_ADDON := $(BUILD)/godot/addons/hitmask
GODOT_PROJECTS := $(BUILD)/godot-projects

.PHONY: godot-addon godot-projects godot-demo godot-screenshot godot-bench godot-zip test-godot test-godot-zip
.PHONY: lint-godot needs-godot needs-xvfb

# It comes with the Godot itself.
$(DEBIAN_TEMPLATE):
	tools/debian-godot $(@D)

needs-godot: $(if $(filter $(DEBIAN_GODOT),$(GODOT)),$(DEBIAN_TEMPLATE))

needs-xvfb:
	@tools/need 'a virtual X server' xvfb xauth

BUILD_GODOT = $(CARGO) rustc --profile godot -p hitmask-godot

.PHONY: godot-library

godot-library: needs-host
ifeq ($(HOST_RID),osx)
	for target in $(UNIVERSAL_TARGETS); do $(BUILD_GODOT) --target $$target || exit 1; done
	lipo -create $(UNIVERSAL_TARGETS:%=$(TARGET)/%/godot/libhitmask_godot.dylib) \
		-output $(TARGET)/godot/libhitmask_godot.dylib
else
	$(BUILD_GODOT) -- $(addprefix -Clink-arg=,$(call old-glibc,$(HOST_CPU)))
endif

# NATIVES may name a folder of libraries for further platforms, laid out as <rid>/<library>.
godot-addon: godot-library
	bindings/godot/addon/assemble $(GODOT_ADDON) $(TARGET)/godot $(NATIVES)
	$(call copy-licenses,bindings/godot/addon,$(GODOT_ADDON))

dist: godot-zip

godot-zip: godot-addon needs-python
	$(PYTHON) tools/godot_zip.py $(GODOT_ADDON) dist

# Copies of the projects with the addon in them. Listing the extension saves opening each in the editor first.
godot-projects: godot-addon needs-godot
	rm -rf $(GODOT_PROJECTS)
	mkdir -p $(GODOT_PROJECTS)
	cp -R bindings/godot/demo bindings/godot/tests $(GODOT_PROJECTS)
	cp docs/godot.md $(GODOT_PROJECTS)/tests/manual.md
	for project in $(GODOT_PROJECTS)/*; do \
		cp -R $(BUILD)/godot/addons $$project && mkdir -p $$project/.godot && \
		echo res://addons/hitmask/hitmask.gdextension > $$project/.godot/extension_list.cfg || exit 1; \
	done

godot-demo: godot-projects
	$(GODOT) --path $(GODOT_PROJECTS)/demo

godot-screenshot: godot-projects needs-xvfb
	xvfb-run -a $(GODOT) --path $(GODOT_PROJECTS)/demo --audio-driver Dummy --fixed-fps 60 \
		-- play $(abspath docs/godot.png)

godot-bench: godot-projects
	$(GODOT) --path $(GODOT_PROJECTS)/tests --headless --fixed-fps 60 -s bench.gd

ci: test-godot test-godot-zip

test-godot: godot-projects needs-xvfb
	bindings/godot/tests/run $(GODOT) $(GODOT_PROJECTS) $(GODOT_TEMPLATE)

test-godot-zip: godot-zip needs-godot
	$(WITH_PYTHON) bindings/godot/tests/install $(GODOT) dist/hitmask-*-godot.zip

lint: lint-godot

# `cargo clippy` would check the godot crate from the start, which takes minutes. This uses the one that is built.
# The workspace's own crates are compiled again, and need no optimising.
lint-godot:
	RUSTC_WORKSPACE_WRAPPER=clippy-driver $(BUILD_GODOT) --crate-type rlib \
		$(patsubst %,--config profile.godot.package.%.opt-level=0,hitmask hitmask-godot) -- -D warnings
