#include "level_file.h"

#include <jansson.h>

#include "check.h"

static void read_types(json_t *tile_set, LevelFile *level) {
    size_t index;
    json_t *tile;
    json_array_foreach(json_object_get(tile_set, "tiles"), index, tile) {
        int id = -1;
        const char *type = "";
        json_unpack(tile, "{s:i, s?s}", "id", &id, "type", &type);
        require((size_t)id < MOST_TILES, LEVEL_FILE, "a tile's id is not below MOST_TILES");
        snprintf(level->types[id], TYPE_BYTES, "%s", type);
    }
}

static void read_layer(json_t *data, uint32_t *numbers) {
    require(json_array_size(data) == COLUMNS * ROWS, LEVEL_FILE, "a layer is not COLUMNS by ROWS cells in CSV format");
    for (size_t i = 0; i < COLUMNS * ROWS; i++) numbers[i] = (uint32_t)json_integer_value(json_array_get(data, i));
}

void level_file_read(LevelFile *level) {
    json_error_t error;
    json_t *map = json_load_file(LEVEL_FILE, 0, &error), *tile_set, *terrain, *things;
    const int is_read = map && json_unpack_ex(map, &error, 0, "{s:[o!], s:[{s:o}, {s:o}]}", "tilesets", &tile_set,
                                              "layers", "data", &terrain, "data", &things) == 0;
    require(is_read, LEVEL_FILE, error.text);
    read_types(tile_set, level);
    read_layer(terrain, level->terrain);
    read_layer(things, level->things);
    json_decref(map);
}
