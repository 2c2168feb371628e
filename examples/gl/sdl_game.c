// A small game on SDL2 and OpenGL. Arrows turn and thrust, space fires. Shoot the rocks, and keep clear of them and of
// the star, which exists only as a shader and collides all the same.
// `--check N` plays N frames by itself, and compares each with and without the query in the middle of it.
#include <SDL.h>
#include <math.h>

#include "common.h"

// Bodies by index, which is their user data. The star comes after them.
enum { SHIP, FIRST_ROCK, FIRST_SHOT = FIRST_ROCK + 12, BODIES = FIRST_SHOT + 16, STAR = BODIES };
enum { OURS = 1, THEIRS = 2 }; // Layers. Each ignores itself.
enum { STAR_X = 450, STAR_Y = 240, STAR_RADIUS = 110, SIDE = 64 };

typedef struct {
    HmTexture texture;
    GLuint gl;
} Art;

typedef struct {
    const Art *art;
    float dx, dy, spin;
    bool is_alive;
} Body;

typedef struct {
    bool left, right, thrust, fire;
} Keys;

static HmContext *ctx;
static HmSprite sprites[BODIES];
static HmPose poses[BODIES];
static Body bodies[BODIES];
static GLuint sprite_program, star_program;
static const HmPair *pairs;
static size_t pair_count;
static int frame, rocks_shot, crashes, star_hits;

static const void *load_gl(const char *name, void *user) {
    (void)user;
    return SDL_GL_GetProcAddress(name);
}

static float between(float low, float high) {
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return low + (high - low) * (float)(state >> 8) / (1 << 24);
}

// Shapes, with x and y from -1 to 1.
static bool is_ship(float x, float y) { return fabsf(y) < (1 - x) * 0.35f && x > -0.4f - fabsf(y) * 0.8f; }
static bool is_rock(float x, float y) {
    return hypotf(x, y) < 0.72f + 0.15f * sinf(3 * atan2f(y, x)) + 0.1f * sinf(7 * atan2f(y, x));
}
static bool is_shot(float x, float y) { return fabsf(x) < 0.8f && fabsf(y) < 0.2f; }

// The same pixels go to GL, to be seen, and to hitmask, to collide.
static Art make_art(bool (*is_solid)(float, float), uint8_t red, uint8_t green, uint8_t blue) {
    uint8_t rgba[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            uint8_t alpha = is_solid((2.0f * x + 1) / SIDE - 1, (2.0f * y + 1) / SIDE - 1) ? 255 : 0;
            memcpy(rgba[y][x], (uint8_t[]){red, green, blue, alpha}, 4);
        }
    }
    Art art;
    glGenTextures(1, &art.gl);
    glBindTexture(GL_TEXTURE_2D, art.gl);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    HmPixels pixels = {rgba, SIDE, SIDE, 0, HM_FORMAT_RGBA8};
    check(hm_texture_from_pixels(ctx, &pixels, &HM_INIT(HmTextureDesc, .pivot_x = SIDE / 2, .pivot_y = SIDE / 2),
                                 &art.texture));
    return art;
}

static void draw_star(const float *world_to_clip) {
    use_program(star_program, world_to_clip);
    glUniform1f(glGetUniformLocation(star_program, "time"), frame / 60.0f);
    draw_square(star_program, STAR_X, STAR_Y, frame / 200.0f, STAR_RADIUS);
}

static void draw_star_for_hitmask(const HmDrawInfo *info, void *user) {
    (void)user;
    draw_star(info->world_to_clip);
}

static void launch(int index, HmPose pose, float speed, float spin) {
    poses[index] = pose;
    bodies[index] = (Body){bodies[index].art, speed * cosf(pose.angle), speed * sinf(pose.angle), spin, true};
    check(hm_sprite_set_enabled(ctx, sprites[index], 1));
}

// Puts the ship back at its start and a rock at the top edge, and puts a shot away.
static void restart(int index) {
    if (index == SHIP) {
        launch(index, (HmPose){150, HEIGHT / 2, 0, 0.6f, 0.6f}, 0, 0);
    } else if (index < FIRST_SHOT) {
        float x = between(0, WIDTH), angle = between(0.4f, 2.7f), scale = between(0.5f, 1.3f), speed = between(0.6f, 2);
        launch(index, (HmPose){x, -SIDE / 2, angle, scale, scale}, speed, between(-0.03f, 0.03f));
    } else {
        bodies[index].is_alive = false;
        check(hm_sprite_set_enabled(ctx, sprites[index], 0));
    }
}

static void set_up_game(void) {
    static Art ship, rock, shot;
    sprite_program = square_program("in vec2 uv; uniform sampler2D art; out vec4 color;"
                                    "void main() { color = texture(art, uv * 0.5 + 0.5); }");
    star_program = square_program("in vec2 uv; uniform float time; out vec4 color;"
                                  "void main() {"
                                  "    float r = length(uv), arm = sin(5.0 * atan(uv.y, uv.x) + 4.0 * r * sin(time));"
                                  "    color = vec4(1, 0.9 - 0.6 * r, 0.2, r < 0.6 + 0.38 * arm);"
                                  "}");
    ship = make_art(is_ship, 120, 220, 255);
    rock = make_art(is_rock, 150, 135, 120);
    shot = make_art(is_shot, 255, 255, 255);
    for (int i = 0; i < BODIES; i++) {
        bool is_a_rock = i >= FIRST_ROCK && i < FIRST_SHOT;
        uint32_t layer = is_a_rock ? THEIRS : OURS;
        bodies[i].art = i == SHIP ? &ship : is_a_rock ? &rock : &shot;
        HmSpriteDesc desc =
            HM_INIT(HmSpriteDesc, .texture = bodies[i].art->texture, .user_data = i, .layers = layer, .ignores = layer);
        check(hm_sprite_insert(ctx, &desc, &sprites[i]));
        restart(i);
    }
    HmSprite star;
    HmRect box = {STAR_X - STAR_RADIUS, STAR_Y - STAR_RADIUS, 2 * STAR_RADIUS, 2 * STAR_RADIUS};
    HmDrawnDesc desc = HM_INIT(HmDrawnDesc, .bounds = box, .draw = draw_star_for_hitmask, .user_data = STAR,
                               .layers = THEIRS, .ignores = THEIRS);
    check(hm_sprite_insert_drawn(ctx, &desc, &star));
}

// Acts on the last frame's pairs, in which `a` is ours and `b` theirs.
static void settle_hits(void) {
    for (size_t i = 0; i < pair_count; i++) {
        int ours = (int)pairs[i].user_a, theirs = (int)pairs[i].user_b;
        crashes += ours == SHIP;
        star_hits += theirs == STAR;
        rocks_shot += ours != SHIP && theirs != STAR;
        restart(ours);
        if (theirs != STAR) restart(theirs);
    }
}

static void move(Keys keys) {
    Body *ship = &bodies[SHIP];
    ship->spin = 0.06f * (keys.right - keys.left);
    ship->dx = 0.99f * ship->dx + 0.1f * keys.thrust * cosf(poses[SHIP].angle);
    ship->dy = 0.99f * ship->dy + 0.1f * keys.thrust * sinf(poses[SHIP].angle);
    if (keys.fire && frame % 6 == 0) {
        HmPose muzzle = {poses[SHIP].x, poses[SHIP].y, poses[SHIP].angle, 0.2f, 0.2f};
        launch(FIRST_SHOT + frame / 6 % (BODIES - FIRST_SHOT), muzzle, 7, 0);
    }
    for (int i = 0; i < BODIES; i++) {
        HmPose *pose = &poses[i];
        float x = pose->x + bodies[i].dx, y = pose->y + bodies[i].dy;
        // What leaves by one edge comes back by the other, except for shots.
        pose->x = WIDTH / 2 + remainderf(x - WIDTH / 2, WIDTH + 2 * SIDE);
        pose->y = HEIGHT / 2 + remainderf(y - HEIGHT / 2, HEIGHT + 2 * SIDE);
        pose->angle += bodies[i].spin;
        if (i >= FIRST_SHOT && hypotf(pose->x - x, pose->y - y) > SIDE) restart(i);
    }
    check(hm_sprites_set_poses(ctx, sprites, poses, BODIES));
}

static void draw_bodies(int first, int end) {
    for (int i = first; i < end; i++) {
        if (!bodies[i].is_alive) continue;
        glBindTexture(GL_TEXTURE_2D, bodies[i].art->gl);
        draw_square(sprite_program, poses[i].x, poses[i].y, poses[i].angle, poses[i].scale_x * SIDE / 2);
    }
}

static void render(bool queries) {
    glClear(GL_COLOR_BUFFER_BIT);
    draw_star(WORLD_TO_WINDOW);
    use_program(sprite_program, WORLD_TO_WINDOW);
    draw_bodies(FIRST_ROCK, BODIES);
    // In the middle of the frame, to show that it can be: the ship is drawn with whatever state the query leaves.
    if (queries)
        check(hm_collide_all(ctx, &HM_INIT(HmQuery, .layers_a = OURS, .layers_b = THEIRS), &pairs, &pair_count));
    draw_bodies(SHIP, FIRST_ROCK);
}

int main(int argc, char **argv) {
    int frames = frames_to_check(argc, argv);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail(SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window =
        SDL_CreateWindow("hitmask", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    SDL_GLContext gl = window ? SDL_GL_CreateContext(window) : NULL;
    if (!gl) fail(SDL_GetError());
    set_up_gl();

    check(hm_context_create(NULL, &ctx));
    check(hm_gl_attach(ctx, &HM_INIT(HmGlDesc, .loader = load_gl)));
    set_up_game();

    const Uint8 *down = SDL_GetKeyboardState(NULL);
    for (bool is_over = false; !is_over; frame++) {
        Uint32 started = SDL_GetTicks();
        for (SDL_Event event; SDL_PollEvent(&event);) is_over |= event.type == SDL_QUIT;
        is_over |= down[SDL_SCANCODE_ESCAPE] || frame + 1 == frames;
        Keys keys = {down[SDL_SCANCODE_LEFT], down[SDL_SCANCODE_RIGHT], down[SDL_SCANCODE_UP],
                     down[SDL_SCANCODE_SPACE]};
        settle_hits();
        move(frames ? (Keys){.left = frame > 20, .fire = true} : keys);
        frames ? render_twice(render) : render(true);

        char title[80];
        snprintf(title, sizeof title, "hitmask: %d rocks shot, %d crashes", rocks_shot, crashes);
        SDL_SetWindowTitle(window, title);
        SDL_GL_SwapWindow(window);
        Uint32 spent = SDL_GetTicks() - started;
        if (!frames && spent < 16) SDL_Delay(16 - spent);
    }
    if (frames && (rocks_shot == 0 || star_hits == 0))
        fail("shots should have hit a rock and the star; check more frames");
    if (frames)
        printf(
            "sdl_game: %d frames, %d rocks shot, %d hits on the star, each frame the same with and without its query\n",
            frames, rocks_shot, star_hits);

    check(hm_gl_detach(ctx));
    check(hm_context_destroy(ctx));
    SDL_GL_DeleteContext(gl);
    SDL_Quit();
    return 0;
}
