// The game's picture, for an SDL window (view.c) and for a page's canvas (web/canvas.c).
#ifndef PLATFORMER_DRAW_H
#define PLATFORMER_DRAW_H

#include "game.h"

enum { SKY_COLOR = 0x1d2b53 };

typedef struct View View;

// Draws a frame, and clears game->has_new_craters.
void draw_game(const View *view, Game *game);

// The window and the canvas each define the rest. A colour is 0xRRGGBB.

void view_fill(const View *view, HmRect box, uint32_t color);
// Draws the tile with this index in the sheet. `flips` holds HM_FLIP_ flags.
void view_draw_tile(const View *view, int index, uint32_t flips, int x, int y);
// The craters are a picture that is sky where the terrain has been dug, and clear elsewhere. This replaces a part of it.
void view_set_craters(const View *view, HmRect area, const uint8_t *rgba);
void view_draw_craters(const View *view);

#endif
