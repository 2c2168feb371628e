#include "draw.h"

#include <string.h>

// Only the cells that have been dug are read.
static void repaint_craters(const View *view, Game *game) {
    const HmEditedCell *cells;
    size_t count;
    check(hm_tilemap_get_edits(game->ctx, game->terrain, 0, &cells, &count));
    for (const HmEditedCell *cell = cells; count--; cell++) {
        const uint8_t sky[4] = {SKY_COLOR >> 16, SKY_COLOR >> 8 & 255, SKY_COLOR & 255, 255};
        uint8_t alpha[CELL * CELL], rgba[CELL * CELL * 4] = {0};
        check(hm_tilemap_read_cell(game->ctx, game->terrain, cell->column, cell->row, alpha, sizeof alpha));
        for (size_t i = 0; i < cell->texels.width * cell->texels.height; i++)
            if (!alpha[i]) memcpy(rgba + 4 * i, sky, sizeof sky);
        view_set_craters(view, cell->texels, rgba);
    }
    game->has_new_craters = 0;
}

static void draw_map(const View *view, const Game *game, HmSprite map) {
    uint32_t numbers[COLUMNS * ROWS];
    check(hm_tilemap_get_cells(game->ctx, map, &(HmRect){0, 0, COLUMNS, ROWS}, numbers, COLUMNS * ROWS));
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const uint32_t flips = numbers[i] & (HM_FLIP_HORIZONTAL | HM_FLIP_VERTICAL | HM_FLIP_DIAGONAL);
        const int index = (int)(numbers[i] ^ flips) - 1;
        if (index >= 0) view_draw_tile(view, index, flips, i % COLUMNS * CELL, i / COLUMNS * CELL);
    }
}

static void draw_box(const View *view, const Game *game, HmSprite sprite, uint32_t color) {
    view_fill(view, info_of(game, sprite).bounds, color);
}

void draw_game(const View *view, Game *game) {
    if (game->has_new_craters) repaint_craters(view, game);
    view_fill(view, (HmRect){0, 0, WIDTH, HEIGHT}, SKY_COLOR);
    draw_map(view, game, game->terrain);
    view_draw_craters(view);
    draw_map(view, game, game->things);
    for (int i = 0; i < game->coins; i++) view_fill(view, (HmRect){4 + 8 * i, 4, 6, 6}, 0xffa300);
    draw_box(view, game, game->lift, 0xc2c3c7);
    draw_box(view, game, game->hero, 0xffccaa);
    for (int i = 0; i < MOST_SHOTS; i++)
        if (game->shots[i].sprite) draw_box(view, game, game->shots[i].sprite, 0xffec27);
}
