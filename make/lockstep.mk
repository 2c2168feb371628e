# The platformer in lockstep between processes. The example is its own test.

.PHONY: needs-jansson test-lockstep

needs-jansson: needs-c
	@tools/need 'Jansson' libjansson-dev

$(BUILD)/lockstep: library needs-jansson | $(BUILD)
	$(C_PROGRAM) -I$(PLATFORMER_FOLDER) -DPLATFORMER_FOLDER='"$(abspath $(PLATFORMER_FOLDER))"' \
		examples/lockstep/*.c $(addprefix $(PLATFORMER_FOLDER)/,game.c level.c level_file.c) -o $@ -ljansson $(LINK_HITMASK)

test: test-lockstep

test-lockstep: $(BUILD)/lockstep
	$<
