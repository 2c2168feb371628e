// The frame that frames.py plays through the package, in C.

#include "hitmask.h"

// Returns the number of pairs, or -1.
int64_t frame(HmContext *ctx, const HmSprite *sprites, const HmPose *poses, size_t count) {
    const HmPair *pairs;
    size_t found;
    if (hm_sprites_set_poses(ctx, sprites, poses, count) || hm_collide_all(ctx, NULL, &pairs, &found)) return -1;
    return (int64_t)found;
}
