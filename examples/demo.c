// A few hundred turning sprites, tested on OpenGL and on the CPU, and a picture of the pixels that they share.
//
//     demo OUTPUT.png [IMAGE...]
#define _POSIX_C_SOURCE 199309L
#include <hitmask.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SPRITES = 300, FRAMES = 60, WIDTH = 960, HEIGHT = 480, SIDE = 64, SHAPES = 4 };

static void check(HmStatus status) {
    if (status != HM_OK) {
        fprintf(stderr, "demo: %s\n", hm_last_error());
        exit(1);
    }
}

// A lumpy rock, a ring, a star or a cross, at a point from -1 to 1 each way.
static int is_solid(int shape, double x, double y) {
    double radius = hypot(x, y), angle = atan2(y, x);
    switch (shape) {
    case 0: return radius < 0.75 + 0.12 * sin(3 * angle) + 0.07 * cos(7 * angle);
    case 1: return radius < 0.95 && radius > 0.7;
    case 2: return radius < 0.6 + 0.38 * cos(5 * angle);
    default: return fabs(x) < 0.14 || fabs(y) < 0.14;
    }
}

// Makes a texture of each file that is an image, or with no files of each shape. Returns how many there are.
static int load_art(HmContext *ctx, char **paths, int count, HmTexture *textures) {
    HmTextureDesc centred = HM_INIT(HmTextureDesc, .flags = HM_TEXTURE_RELATIVE_PIVOT, .pivot_x = 0.5f, .pivot_y = 0.5f);
    int made = 0;
    for (int i = 0; i < count && made < SPRITES; i++) {
        if (hm_texture_from_file(ctx, paths[i], &centred, &textures[made]) == HM_OK) made++;
        else fprintf(stderr, "demo: leaving a file out: %s\n", hm_last_error());
    }
    for (; count == 0 && made < SHAPES; made++) {
        uint8_t alpha[SIDE][SIDE];
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                alpha[y][x] = is_solid(made, (2 * x + 1.0) / SIDE - 1, (2 * y + 1.0) / SIDE - 1) ? 255 : 0;
        check(hm_texture_from_pixels(ctx, &(HmPixels){alpha, SIDE, SIDE, 0, HM_FORMAT_A8}, &centred, &textures[made]));
    }
    return made;
}

// From 0 to 1, and the same on every machine.
static float chance(void) {
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return (float)(state >> 8) / (1 << 24);
}

typedef struct {
    HmSprite sprites[SPRITES];
    HmPose starts[SPRITES];
    float spins[SPRITES];
} Cast;

static void insert_sprites(HmContext *ctx, const HmTexture *textures, int count, Cast *cast) {
    for (int i = 0; i < SPRITES; i++) {
        HmTextureInfo art = HM_INIT(HmTextureInfo, );
        check(hm_texture_get_info(ctx, textures[i % count], &art));
        check(hm_sprite_insert(ctx, &HM_INIT(HmSpriteDesc, .texture = textures[i % count], .user_data = i), &cast->sprites[i]));
        HmPose *start = &cast->starts[i];
        start->x = chance() * WIDTH;
        start->y = chance() * HEIGHT;
        start->angle = chance() * 6.28f;
        start->scale_x = start->scale_y = (20 + 36 * chance()) / (art.width > art.height ? art.width : art.height);
        cast->spins[i] = 0.2f * chance() - 0.1f;
    }
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// Plays every frame on the back end that is attached. Returns a hash of all pairs, in their order, with their pixels.
static uint64_t play(HmContext *ctx, const Cast *cast, const char *name) {
    uint64_t hash = 0, total = 0;
    double spent = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        HmPose poses[SPRITES];
        for (int i = 0; i < SPRITES; i++) {
            poses[i] = cast->starts[i];
            poses[i].angle += frame * cast->spins[i];
        }
        const HmPair *pairs;
        size_t count;
        double start = milliseconds();
        check(hm_sprites_set_poses(ctx, cast->sprites, poses, SPRITES));
        check(hm_collide_all(ctx, &HM_INIT(HmQuery, .flags = HM_QUERY_COUNT_PIXELS), &pairs, &count));
        spent += milliseconds() - start;
        total += count;
        for (size_t i = 0; i < count; i++)
            hash = (hash ^ pairs[i].user_a << 48 ^ pairs[i].user_b << 32 ^ pairs[i].pixels) * 0x100000001B3u + 1;
    }
    printf("%8.3f ms a frame, %d pairs a frame, on %s\n", spent / FRAMES, (int)(total / FRAMES), name);
    return hash;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: demo OUTPUT.png [IMAGE...]\n");
        return 2;
    }
    HmContext *ctx;
    check(hm_context_create(NULL, &ctx));
    HmTexture textures[SPRITES];
    int count = load_art(ctx, argv + 2, argc - 2, textures), failed = count == 0;
    if (failed) {
        fprintf(stderr, "demo: none of the files is an image that can be read\n");
    } else {
        static Cast cast;
        insert_sprites(ctx, textures, count, &cast);
        printf("%d sprites, %d textures, %d frames\n", SPRITES, count, FRAMES);
        uint64_t on_cpu = play(ctx, &cast, "the CPU");
        if (hm_gl_attach_headless(ctx) == HM_OK) {
            HmGlInfo gl = HM_INIT(HmGlInfo, );
            check(hm_gl_get_info(ctx, &gl));
            failed = play(ctx, &cast, gl.renderer) != on_cpu;
            puts(failed ? "The two DISAGREE." : "The two agree on every pair and every count.");
        } else {
            printf("There is no GL driver to compare with: %s\n", hm_last_error());
        }
        check(hm_context_draw_png(ctx, &HM_INIT(HmViewDesc, .area = {0, 0, WIDTH, HEIGHT}), NULL, argv[1]));
        printf("Wrote %s, with the shared pixels in red.\n", argv[1]);
    }
    check(hm_context_destroy(ctx));
    return failed;
}
