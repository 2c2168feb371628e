// Emscripten has no port of Jansson, so the browser parses the level.
#include "../level_file.h"

#include <emscripten.h>

#include "../check.h"

void level_file_read(LevelFile *level) {
    const int fits = EM_ASM_INT({
        const map = JSON.parse(FS.readFile(UTF8ToString($0), {encoding: "utf8"}));
        const tiles = map.tilesets[0].tiles || [];
        if (map.layers.some((layer) => layer.data.length != $3) || tiles.some((tile) => tile.id >= $5)) return 0;
        HEAPU32.set(map.layers[0].data, $1 / 4);
        HEAPU32.set(map.layers[1].data, $2 / 4);
        for (const tile of tiles) stringToUTF8(tile.type || "", $4 + tile.id * $6, $6);
        return 1;
    }, LEVEL_FILE, level->terrain, level->things, COLUMNS * ROWS, level->types, MOST_TILES, TYPE_BYTES);
    require(fits, LEVEL_FILE, "each layer must be COLUMNS by ROWS cells in CSV format, and each id below MOST_TILES");
}
