#include "level.h"

#include <string.h>

#include "check.h"
#include "level_file.h"

// Cuts the sheet into tiles, and returns how many. The type that a tile has in Tiled says what it does.
static size_t load_tiles(HmContext *ctx, const LevelFile *level, HmTile *tiles) {
    HmTexture sheet;
    const HmTexture *textures;
    size_t count;
    check(hm_texture_from_file(ctx, TILES_FILE, NULL, &sheet));
    check(hm_textures_from_sheet(ctx, sheet, &HM_INIT(HmSheet, .frame_width = CELL, .frame_height = CELL), NULL,
                                 &textures, &count));
    require(count <= MOST_TILES, TILES_FILE, "there are more than MOST_TILES tiles");
    for (size_t id = 0; id < MOST_TILES; id++) {
        const char *type = level->types[id];
        require(id < count || !*type, LEVEL_FILE, "a tile's id is not in the sheet");
        if (id < count) tiles[id] = (HmTile){.texture = textures[id]};
        if (strcmp(type, "ledge") == 0) tiles[id].layers = LAYER_ONE_WAY;
        if (strcmp(type, "coin") == 0) tiles[id].layers = LAYER_COIN, tiles[id].flags = HM_SPRITE_SENSOR;
    }
    return count;
}

// Tiled's numbers go in as they are, flips and all.
static HmSprite load_layer(HmContext *ctx, const uint32_t *numbers, const HmTile *tiles, size_t count) {
    HmSprite map;
    const HmTilemapDesc desc = HM_INIT(HmTilemapDesc, .column_x = CELL, .row_y = CELL, .layers = LAYER_SOLID);
    check(hm_tilemap_insert(ctx, &desc, tiles, count, &map));
    check(hm_tilemap_set_cells(ctx, map, &(HmRect){0, 0, COLUMNS, ROWS}, numbers, COLUMNS * ROWS));
    return map;
}

void level_load(HmContext *ctx, HmSprite *terrain, HmSprite *things) {
    LevelFile level = {0};
    level_file_read(&level);

    HmTile tiles[MOST_TILES];
    const size_t count = load_tiles(ctx, &level, tiles);
    *terrain = load_layer(ctx, level.terrain, tiles, count);
    *things = load_layer(ctx, level.things, tiles, count);
}
