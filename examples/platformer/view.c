#include "view.h"

#include <stdio.h>
#include <stdlib.h>

static void check_sdl(int went_well) {
    if (!went_well) {
        fprintf(stderr, "SDL: %s\n", SDL_GetError());
        exit(EXIT_FAILURE);
    }
}

View view_create(void) {
    View view;
    check_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    check_sdl(SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &view.window, &view.renderer) == 0);
    SDL_SetWindowTitle(view.window, "Arrows: walk, jump, drop. Z: dig. X: fire.");
    SDL_RenderSetLogicalSize(view.renderer, WIDTH, HEIGHT);
    view.terrain = SDL_CreateTexture(view.renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC, WIDTH, HEIGHT);
    check_sdl(view.terrain != NULL);
    return view;
}

void view_destroy(View *view) {
    SDL_DestroyRenderer(view->renderer);
    SDL_DestroyWindow(view->window);
    SDL_Quit();
}

static SDL_Rect to_sdl(HmRect rect) { return (SDL_Rect){rect.x, rect.y, (int)rect.width, (int)rect.height}; }

// The picture of the terrain follows its mask, and only where that has changed.
static void repaint_terrain(const View *view, Game *game) {
    static uint8_t alpha[WIDTH * HEIGHT];
    static uint32_t colors[WIDTH * HEIGHT];
    const SDL_Rect area = to_sdl(game->dug);
    check(hm_texture_read(game->ctx, game->terrain_texture, &game->dug, alpha, sizeof alpha));
    for (int i = 0; i < area.w * area.h; i++) colors[i] = alpha[i] ? EARTH_COLOR : SKY_COLOR;
    check_sdl(SDL_UpdateTexture(view->terrain, &area, colors, area.w * (int)sizeof *colors) == 0);
    game->dug = (HmRect){0, 0, 0, 0};
}

static void draw_box(const View *view, const Game *game, HmSprite sprite, uint32_t color) {
    const SDL_Rect box = to_sdl(info_of(game, sprite).bounds);
    SDL_SetRenderDrawColor(view->renderer, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, 255);
    SDL_RenderFillRect(view->renderer, &box);
}

void view_draw(const View *view, Game *game) {
    if (game->dug.width) repaint_terrain(view, game);
    SDL_SetRenderDrawColor(view->renderer, 0, 0, 0, 255);
    SDL_RenderClear(view->renderer);
    SDL_RenderCopy(view->renderer, view->terrain, NULL, NULL);
    draw_box(view, game, game->ledge, 0x00e436);
    draw_box(view, game, game->lift, 0xc2c3c7);
    draw_box(view, game, game->hero, 0xffccaa);
    for (int i = 0; i < MOST_SHOTS; i++)
        if (game->shots[i].sprite) draw_box(view, game, game->shots[i].sprite, 0xffec27);
}
