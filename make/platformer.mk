# The SDL2 platformer and the top-down example, their scripted tests, and the test of the motion queries from C.

PLATFORMER_FOLDER := examples/platformer
PLATFORMER_PARTS := $(addprefix $(PLATFORMER_FOLDER)/,game.c level.c level_file.c draw.c view.c)
WITH_PLATFORMER = $(C_PROGRAM) -I$(PLATFORMER_FOLDER) -DPLATFORMER_FOLDER='"$(abspath $(PLATFORMER_FOLDER))"' \
	$(PLATFORMER_PARTS) $< -o $@ $$(pkg-config --cflags --libs sdl2 SDL2_image jansson) $(LINK_HITMASK)

.PHONY: needs-platformer platformer platformer-tiles top-down test-platformer test-top-down test-motion-abi

needs-platformer: needs-sdl
	@tools/need 'SDL2_image and Jansson' libsdl2-image-dev libjansson-dev

$(BUILD)/platformer: examples/platformer/main.c library needs-platformer | $(BUILD)
	$(WITH_PLATFORMER)

$(BUILD)/platformer-test: tests/motion/platformer.c library needs-platformer | $(BUILD)
	$(WITH_PLATFORMER)

$(BUILD)/motion-abi: tests/motion/abi.c library needs-c | $(BUILD)
	$(C_PROGRAM) $< -o $@ $(LINK_HITMASK)

$(BUILD)/top-down: examples/top-down/main.c library needs-c | $(BUILD)
	$(C_PROGRAM) $< -o $@ $(LINK_HITMASK)

top-down: $(BUILD)/top-down
	$< $(BUILD)/top-down.png

platformer: $(BUILD)/platformer
	$<

platformer-tiles: needs-python
	$(PYTHON) $(PLATFORMER_FOLDER)/draw_tiles.py

test: test-platformer test-top-down test-motion-abi

test-platformer: $(BUILD)/platformer-test $(BUILD)/platformer
	SDL_VIDEODRIVER=dummy $<

test-top-down: $(BUILD)/top-down
	$< $(BUILD)/top-down.png > $(BUILD)/top-down.txt
	diff -u examples/top-down/output.txt $(BUILD)/top-down.txt

test-motion-abi: $(BUILD)/motion-abi
	$<
