// A platformer's rules, which know nothing of windows or keys. Distances are in pixels and times in frames.
#ifndef PLATFORMER_GAME_H
#define PLATFORMER_GAME_H

#include <hitmask.h>

enum { WIDTH = 640, HEIGHT = 360, FRAMES_A_SECOND = 60, MOST_SHOTS = 8 };

enum { LEFT = 1, RIGHT = 2, JUMP = 4, DROP = 8, DIG = 16, FIRE = 32 };

enum { LAYER_SOLID = 1, LAYER_ONE_WAY = 2, LAYER_HERO = 4, LAYER_SHOT = 8 };

typedef struct Shot {
    HmSprite sprite; // 0 while it is not in flight.
    float dx;
} Shot;

typedef struct Game {
    HmContext *ctx;
    HmTexture terrain_texture, shot_texture;
    HmSprite terrain, ledge, lift, hero;
    HmSprite floor; // What the hero stands on; 0 in the air.
    Shot shots[MOST_SHOTS];
    float fall_speed, facing;
    int frame, next_tool_frame;
    HmRect dug; // Holds the terrain's texels that have changed since the picture was last drawn.
} Game;

// Ends the program with hitmask's message unless the call went well.
void check(HmStatus status);

HmSpriteInfo info_of(const Game *game, HmSprite sprite);

Game game_create(void);
void game_step(Game *game, unsigned buttons);
void game_destroy(Game *game);

#endif
