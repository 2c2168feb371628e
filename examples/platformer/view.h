// The platformer's window.
#ifndef PLATFORMER_VIEW_H
#define PLATFORMER_VIEW_H

#include <SDL.h>

#include "draw.h"

struct View {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *tiles, *craters;
};

View view_create(void);
// Draws a frame for SDL_RenderPresent to show.
void view_draw(const View *view, Game *game);
void view_destroy(View *view);

#endif
