#include "canvas.h"

#include <emscripten.h>

void canvas_open(void) {
    EM_ASM({
        const open = (id) => Object.assign(document.getElementById(id), {width: $0, height: $1}).getContext("2d");
        Module.picture = open("picture");
        Module.craters = open("craters");
        Module.tiles = document.getElementById("tiles");
    }, WIDTH, HEIGHT);
}

void view_fill(const View *view, HmRect box, uint32_t color) {
    (void)view;
    EM_ASM({
        Module.picture.fillStyle = "#" + $0.toString(16).padStart(6, "0");
        Module.picture.fillRect($1, $2, $3, $4);
    }, color, box.x, box.y, box.width, box.height);
}

// A diagonal flip exchanges the axes before they are mirrored.
void view_draw_tile(const View *view, int index, uint32_t flips, int x, int y) {
    (void)view;
    const int h = flips & HM_FLIP_HORIZONTAL ? -1 : 1, v = flips & HM_FLIP_VERTICAL ? -1 : 1;
    const int d = !!(flips & HM_FLIP_DIAGONAL);
    EM_ASM({
        Module.picture.setTransform($0, $1, $2, $3, $4, $5);
        Module.picture.drawImage(Module.tiles, $6 * $7, 0, $7, $7, 0, 0, $7, $7);
        Module.picture.resetTransform();
    }, h * !d, v * d, h * d, v * !d, x + (h < 0) * CELL, y + (v < 0) * CELL, index, CELL);
}

void view_set_craters(const View *view, HmRect area, const uint8_t *rgba) {
    (void)view;
    EM_ASM({
        const pixels = new Uint8ClampedArray(HEAPU8.buffer, $0, 4 * $3 * $4);
        Module.craters.putImageData(new ImageData(pixels, $3), $1, $2);
    }, rgba, area.x, area.y, area.width, area.height);
}

void view_draw_craters(const View *view) {
    (void)view;
    EM_ASM({ Module.picture.drawImage(Module.craters.canvas, 0, 0); });
}
