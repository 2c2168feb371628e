# The manual: its C recipes, compiled and run as they are written, and its links.

RECIPES := $(BUILD)/recipes
RECIPE_PAGES := queries events bodies motion characters islands saving

.PHONY: test-recipes test-manual

test: test-recipes test-manual

# Every recipe of these pages must be run.
test-recipes: library needs-c
	rm -rf $(RECIPES) && mkdir -p $(RECIPES)
	awk -v folder=$(RECIPES) -f tests/recipes/extract.awk $(RECIPE_PAGES:%=docs/%.md)
	for recipe in $$(ls $(RECIPES)); do \
		grep -qF "#include \"$$recipe\"" tests/recipes/main.c || { echo "tests/recipes/main.c lacks $$recipe"; exit 1; }; \
	done
	$(C_PROGRAM) -I$(RECIPES) tests/recipes/main.c -o $(RECIPES)/run $(LINK_HITMASK)
	cd $(RECIPES) && ./run

# The Rust page shows the example of the crate's reference, which `cargo test` runs.
test-manual: needs-python | $(BUILD)
	$(PYTHON) tools/test_links.py
	sed -n '/^```rust$$/,/^```$$/{/^```/!p}' docs/rust.md > $(BUILD)/rust-page.rs
	sed -n '/^\/\/! ```$$/,/^\/\/! ```$$/{/```\|! #/d; s/^\/\/! \?//p}' src/lib.rs | diff - $(BUILD)/rust-page.rs
