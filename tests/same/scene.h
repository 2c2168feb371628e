#include <hitmask.h>

// Plays the fixed scene in an empty context, and gives a hash of every result. Exits if a call fails.
uint64_t play_scene(HmContext *context);
