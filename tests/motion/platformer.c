// Plays the platformer by script and then at random. No frame may end with the hero inside the ground.
#include "expect.h"
#include "view.h"

static Game game;

static HmRect hero(void) { return info_of(&game, game.hero).bounds; }

static int feet(void) { return hero().y + (int)hero().height; }

static int is_earth(int x, int y) {
    uint8_t alpha;
    check(hm_texture_read(game.ctx, game.terrain_texture, &(HmRect){x, y, 1, 1}, &alpha, 1));
    return alpha;
}

static void play(int frames, unsigned buttons) {
    while (frames--) {
        game_step(&game, buttons);
        const HmPair *pairs;
        size_t count;
        check(hm_collide_sprite(game.ctx, game.hero, &HM_INIT(HmQuery, .layers_b = LAYER_SOLID), &pairs, &count));
        EXPECT(count == 0);
        EXPECT(hero().x >= 0 && hero().x < WIDTH && feet() <= HEIGHT);
    }
}

static uint32_t color_at(const View *view, int x, int y) {
    uint32_t color;
    view_draw(view, &game);
    EXPECT(SDL_RenderReadPixels(view->renderer, &(SDL_Rect){x, y, 1, 1}, SDL_PIXELFORMAT_ARGB8888, &color, 4) == 0);
    return color & 0xffffff;
}

static void jump_onto_the_ledge_and_drop_through(void) {
    play(40, 0);
    EXPECT(game.floor == game.terrain && feet() == 280);
    play(50, RIGHT);
    play(1, JUMP);
    play(50, 0);
    EXPECT(game.floor == game.ledge && feet() == 244);
    play(3, DROP);
    play(30, 0);
    EXPECT(game.floor == game.terrain && feet() == 280);
}

static void walk_over_the_hill(void) {
    int top = HEIGHT;
    for (int frame = 0; frame < 172; frame++) {
        play(1, RIGHT);
        EXPECT(game.floor == game.terrain);
        top = SDL_min(top, feet());
    }
    EXPECT(top == 230 && feet() == 280 && hero().x == 385);
}

static void ride_the_lift(void) {
    play(470 - game.frame, 0);
    play(22, RIGHT);
    const int seat = hero().x - info_of(&game, game.lift).bounds.x;
    while (game.frame < 600) {
        play(1, 0);
        EXPECT(game.floor == game.lift && hero().x - info_of(&game, game.lift).bounds.x == seat);
    }
    play(25, RIGHT);
    play(30, 0);
    EXPECT(game.floor == game.terrain && hero().x > 540 && feet() == 280);
}

static void shoot_the_thin_wall(const View *view) {
    EXPECT(is_earth(600, 271) && color_at(view, 600, 271) == EARTH_COLOR);
    play(1, FIRE);
    EXPECT(!is_earth(600, 271) && color_at(view, 600, 271) == SKY_COLOR);
    EXPECT(is_earth(600, 250) && game.shots[0].sprite == 0);
}

static void dig_down_to_the_corner(void) {
    play(400, RIGHT | DIG);
    EXPECT(hero().x == WIDTH - (int)hero().width && feet() > 300);
}

static void mash_the_buttons(uint32_t seed) {
    for (int press = 0; press < 300; press++) {
        seed = seed * 1664525u + 1013904223u;
        play((int)(seed >> 8) % 40, seed >> 26);
    }
}

int main(int argc, char **argv) {
    // Valgrind is given fewer rounds.
    uint32_t rounds = argc > 1 ? (uint32_t)atoi(argv[1]) : 20;
    View view = view_create();
    game = game_create();
    jump_onto_the_ledge_and_drop_through();
    walk_over_the_hill();
    ride_the_lift();
    shoot_the_thin_wall(&view);
    dig_down_to_the_corner();
    int frames = game.frame;
    for (uint32_t seed = 0; seed < rounds; seed++) {
        game_destroy(&game);
        game = game_create();
        // Half of the rounds begin beside the lift.
        check(hm_sprite_set_position(game.ctx, game.hero, seed % 2 ? 470 : 30, 200));
        mash_the_buttons(seed);
        frames += game.frame;
    }
    printf("platformer: the hero ended none of %d frames inside the ground\n", frames);
    game_destroy(&game);
    view_destroy(&view);
    return 0;
}
