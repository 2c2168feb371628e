// The platformer in a browser. Run it with `make platformer-web`.
#include <emscripten/html5.h>
#include <math.h>
#include <string.h>

#include "canvas.h"

static const double STEP_MILLISECONDS = 1000.0 / FRAMES_A_SECOND;
// A hidden page gets no frames. The game then pauses, and does not catch up.
static const double MOST_MILLISECONDS_BEHIND = 100;

static Game game;
static double played_until;
static unsigned held;
static unsigned pressed; // Since the last step, so that a tap between two steps counts.

static unsigned button_of(const char *code) {
    static const struct {
        const char *code;
        unsigned button;
    } keys[] = {{"ArrowLeft", LEFT}, {"ArrowRight", RIGHT}, {"ArrowUp", JUMP},
                {"ArrowDown", DROP}, {"KeyZ", DIG},         {"KeyX", FIRE}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (strcmp(code, keys[i].code) == 0) return keys[i].button;
    return 0;
}

// Returning true keeps the key from the browser, which would scroll. Its shortcuts are left to it.
static EM_BOOL on_key_down(int type, const EmscriptenKeyboardEvent *event, void *data) {
    (void)type, (void)data;
    const unsigned button = event->altKey || event->ctrlKey || event->metaKey ? 0 : button_of(event->code);
    held |= button, pressed |= button;
    return button != 0;
}

static EM_BOOL on_key_up(int type, const EmscriptenKeyboardEvent *event, void *data) {
    (void)type, (void)data;
    held &= ~button_of(event->code);
    return EM_FALSE;
}

// The page does not hear of a key that is released in another window.
static EM_BOOL on_blur(int type, const EmscriptenFocusEvent *event, void *data) {
    (void)type, (void)event, (void)data;
    held = 0;
    return EM_FALSE;
}

// Frames come at the rate of the display, which need not be the game's.
static EM_BOOL on_frame(double now, void *data) {
    (void)data;
    played_until = fmax(played_until, now - MOST_MILLISECONDS_BEHIND);
    for (; played_until <= now; played_until += STEP_MILLISECONDS) {
        game_step(&game, held | pressed);
        pressed = 0;
    }
    draw_game(NULL, &game);
    return EM_TRUE;
}

int main(void) {
    game = game_create();
    canvas_open();
    emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, EM_FALSE, on_key_down);
    emscripten_set_keyup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, EM_FALSE, on_key_up);
    emscripten_set_blur_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, EM_FALSE, on_blur);
    emscripten_request_animation_frame_loop(on_frame, NULL);
    return 0;
}
