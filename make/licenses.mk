# The licences of the crates that are compiled into each library. They are committed, so that packaging needs no tool.

CARGO_ABOUT ?= $(BUILD)/cargo-about/bin/cargo-about
LICENSED_TARGETS := $(addprefix --target=,x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-pc-windows-gnu \
	x86_64-pc-windows-msvc aarch64-apple-darwin x86_64-apple-darwin aarch64-apple-ios aarch64-linux-android \
	armv7-linux-androideabi x86_64-linux-android wasm32-unknown-emscripten)

# $(call each-notices,FUNCTION) calls it with each folder that has a THIRD-PARTY-LICENSES.txt, and that build's options.
define each-notices
$(call $(1),.,$(LICENSED_TARGETS))
$(call $(1),bindings/godot/addon,$(LICENSED_TARGETS) --manifest-path bindings/godot/Cargo.toml)
$(call $(1),bindings/js,--target=wasm32-unknown-unknown --no-default-features --features 'saving shapes')
endef

# $(call copy-licenses,FOLDER_OF_NOTICES,FOLDER)
copy-licenses = tools/licenses/copy $(1) $(2)

write-notices = $(CARGO_ABOUT) generate --frozen --fail --config tools/licenses/about.toml $(2) \
	tools/licenses/notices.hbs | tr -d '\r' > $(BUILD)/notices && test -s $(BUILD)/notices \
	&& mv $(BUILD)/notices $(1)/THIRD-PARTY-LICENSES.txt

check-notices = @crates=$$($(CARGO) tree --locked --edges normal,no-proc-macro --prefix none $(2)) && echo "$$crates" \
	| awk '/^[^ ]/ && !/^hitmask/ { print $$1, $$2 }' | sort -u | while read -r crate; do \
		grep -qwF "  $$crate" $(1)/THIRD-PARTY-LICENSES.txt \
			|| { echo "$(1)/THIRD-PARTY-LICENSES.txt lacks $$crate. Run \`make licenses\`."; exit 1; }; \
	done

.PHONY: licenses lint-licenses

$(BUILD)/cargo-about/bin/cargo-about: | needs-c
	$(CARGO) install --locked --version 0.9.3 --features cli --root $(BUILD)/cargo-about cargo-about

licenses: $(CARGO_ABOUT) | $(BUILD)
	$(CARGO) fetch --locked
	$(call each-notices,write-notices)

lint: lint-licenses

lint-licenses:
	$(call each-notices,check-notices)
