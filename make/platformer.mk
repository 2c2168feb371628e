# The SDL2 platformer, its scripted test, and the test of the motion queries from C.

PLATFORMER_PARTS := examples/platformer/game.c examples/platformer/view.c
WITH_PLATFORMER = $(C_PROGRAM) -Iexamples/platformer $(PLATFORMER_PARTS) $< -o $@ \
	$$(pkg-config --cflags --libs sdl2) $(LINK_HITMASK)

.PHONY: platformer test-platformer test-motion-abi

$(BUILD)/platformer: examples/platformer/main.c library needs-sdl | $(BUILD)
	$(WITH_PLATFORMER)

$(BUILD)/platformer-test: tests/motion/platformer.c library needs-sdl | $(BUILD)
	$(WITH_PLATFORMER)

$(BUILD)/motion-abi: tests/motion/abi.c library needs-c | $(BUILD)
	$(C_PROGRAM) $< -o $@ $(LINK_HITMASK)

platformer: $(BUILD)/platformer
	$<

test: test-platformer test-motion-abi

test-platformer: $(BUILD)/platformer-test $(BUILD)/platformer
	SDL_VIDEODRIVER=dummy $<

test-motion-abi: $(BUILD)/motion-abi
	$<
