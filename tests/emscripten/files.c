// Decodes each file in /images, writes a PNG, and saves and loads the world. These calls take the most stack, of which
// Emscripten gives a program 64 KB.
#include <dirent.h>
#include <emscripten/stack.h>
#include <hitmask.h>
#include <string.h>

#include "../motion/expect.h"

enum { MOST_STACK_BYTES = 52 << 10, UNUSED = 0xa5, MARGIN = 256, IMAGES = 15 };

// The stack grows down to its end, where Emscripten keeps a mark of its own.
static volatile uint8_t *stack_end(void) { return (uint8_t *)emscripten_stack_get_end() + MARGIN; }

static void mark_the_stack(void) {
    for (volatile uint8_t *byte = stack_end(); (uintptr_t)byte < emscripten_stack_get_current() - MARGIN; byte++)
        *byte = UNUSED;
}

static size_t most_stack_used(void) {
    volatile uint8_t *byte = stack_end();
    while (*byte == UNUSED) byte++;
    return emscripten_stack_get_base() - (uintptr_t)byte;
}

static HmTextureInfo info_of(HmContext *ctx, HmTexture texture) {
    HmTextureInfo info = HM_INIT(HmTextureInfo, );
    EXPECT(hm_texture_get_info(ctx, texture, &info) == HM_OK);
    return info;
}

// Black is made clear, which leaves the 48 columns on the right.
static HmTexture decode(HmContext *ctx, const char *name) {
    char path[300];
    snprintf(path, sizeof path, "/images/%s", name);
    HmTexture texture;
    if (hm_texture_from_file(ctx, path, &HM_INIT(HmTextureDesc, .flags = HM_TEXTURE_COLOR_KEY), &texture))
        fprintf(stderr, "%s\n", hm_last_error());
    const HmRect solid = info_of(ctx, texture).solid;
    EXPECT(solid.x + solid.width == 64 && solid.height == 48);
    // Lossy WebP does not keep black exact.
    EXPECT(solid.x == 16 || strcmp(name, "plain.webp") == 0);
    return texture;
}

int main(void) {
    mark_the_stack();
    HmContext *ctx;
    EXPECT(hm_context_create(NULL, &ctx) == HM_OK);

    DIR *folder = opendir("/images");
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.') decode(ctx, entry->d_name), count++;
    EXPECT(count == IMAGES);

    HmTexture texture;
    EXPECT(hm_texture_from_file(ctx, "/absent.png", NULL, &texture) == HM_ERROR_IO);
    EXPECT(strstr(hm_last_error(), "No such file") && strstr(hm_last_error(), "/absent.png"));

    HmSprite sprite;
    EXPECT(hm_sprite_insert(ctx, &HM_INIT(HmSpriteDesc, .texture = decode(ctx, "plain.png")), &sprite) == HM_OK);
    const uint8_t *saved;
    size_t size;
    HmContext *copy;
    EXPECT(hm_context_save(ctx, &saved, &size) == HM_OK);
    EXPECT(hm_context_create(NULL, &copy) == HM_OK && hm_context_load(copy, saved, size) == HM_OK);
    EXPECT(hm_context_draw_png(copy, &HM_INIT(HmViewDesc, .area = {0, 0, 80, 80}), NULL, "/drawn.png") == HM_OK);
    EXPECT(hm_texture_from_file(ctx, "/drawn.png", NULL, &texture) == HM_OK);
    const HmRect drawn = info_of(ctx, texture).solid;
    EXPECT(drawn.x == 16 && drawn.width == 48 && drawn.height == 48);

    const size_t used = most_stack_used();
    printf("files: %d images were decoded, in %zu bytes of stack\n", count, used);
    EXPECT(used <= MOST_STACK_BYTES);
    return 0;
}
