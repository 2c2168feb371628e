#include <hitmask.h>
#include <stdio.h>

int main(int argc, char **argv) {
    HmContext *ctx;
    HmTexture rock;
    if (hm_context_create(NULL, &ctx) || hm_texture_from_file(ctx, argc > 1 ? argv[1] : "rock.png", NULL, &rock)) {
        fprintf(stderr, "%s\n", hm_last_error());
        hm_context_destroy(ctx);
        return 1;
    }
    HmSprite a, b;
    hm_sprite_insert(ctx, &HM_INIT(HmSpriteDesc, .texture = rock, .x = 10), &a);
    hm_sprite_insert(ctx, &HM_INIT(HmSpriteDesc, .texture = rock, .x = 40), &b);
    hm_sprite_set_pose(ctx, b, &(HmPose){.x = 40, .angle = 0.3f, .scale_x = 1, .scale_y = 1});

    const HmPair *pairs;
    size_t count;
    hm_collide_all(ctx, &HM_INIT(HmQuery, .flags = HM_QUERY_COUNT_PIXELS), &pairs, &count);
    for (size_t i = 0; i < count; i++) printf("%d pixels shared\n", (int)pairs[i].pixels);
    return hm_context_destroy(ctx);
}
