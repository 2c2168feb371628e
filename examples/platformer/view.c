#include "view.h"

#include <SDL_image.h>

static void check_sdl(int went_well) { require(went_well, "SDL", SDL_GetError()); }

View view_create(void) {
    View view;
    check_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    check_sdl(SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &view.window, &view.renderer) == 0);
    SDL_SetWindowTitle(view.window, "Arrows: walk, jump, drop. Z: dig. X: fire.");
    SDL_RenderSetLogicalSize(view.renderer, WIDTH, HEIGHT);
    view.tiles = IMG_LoadTexture(view.renderer, TILES_FILE);
    check_sdl(view.tiles != NULL);
    view.craters = SDL_CreateTexture(view.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, WIDTH, HEIGHT);
    check_sdl(view.craters != NULL);
    static const uint32_t clear[WIDTH * HEIGHT];
    check_sdl(SDL_UpdateTexture(view.craters, NULL, clear, WIDTH * (int)sizeof *clear) == 0);
    SDL_SetTextureBlendMode(view.craters, SDL_BLENDMODE_BLEND);
    return view;
}

void view_destroy(View *view) {
    SDL_DestroyRenderer(view->renderer);
    SDL_DestroyWindow(view->window);
    IMG_Quit();
    SDL_Quit();
}

static SDL_Rect to_sdl(HmRect rect) { return (SDL_Rect){rect.x, rect.y, (int)rect.width, (int)rect.height}; }

void view_fill(const View *view, HmRect box, uint32_t color) {
    const SDL_Rect area = to_sdl(box);
    SDL_SetRenderDrawColor(view->renderer, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, 255);
    SDL_RenderFillRect(view->renderer, &area);
}

// SDL mirrors and then turns, so a diagonal flip is a quarter turn with the two mirrors exchanged and one reversed.
void view_draw_tile(const View *view, int index, uint32_t flips, int x, int y) {
    const int h = !!(flips & HM_FLIP_HORIZONTAL), v = !!(flips & HM_FLIP_VERTICAL), d = !!(flips & HM_FLIP_DIAGONAL);
    const SDL_Rect from = {index * CELL, 0, CELL, CELL}, to = {x, y, CELL, CELL};
    const SDL_RendererFlip flip = (d ? v : h) * SDL_FLIP_HORIZONTAL | (d ? !h : v) * SDL_FLIP_VERTICAL;
    SDL_RenderCopyEx(view->renderer, view->tiles, &from, &to, d * 90, NULL, flip);
}

void view_set_craters(const View *view, HmRect area, const uint8_t *rgba) {
    const SDL_Rect part = to_sdl(area);
    check_sdl(SDL_UpdateTexture(view->craters, &part, rgba, part.w * 4) == 0);
}

void view_draw_craters(const View *view) { SDL_RenderCopy(view->renderer, view->craters, NULL, NULL); }

void view_draw(const View *view, Game *game) {
    SDL_SetRenderDrawColor(view->renderer, 0, 0, 0, 255);
    SDL_RenderClear(view->renderer);
    draw_game(view, game);
}
