// What the game needs of level.tmj. level_file.c reads it with Jansson, and web/level_file.c with the browser.
#ifndef PLATFORMER_LEVEL_FILE_H
#define PLATFORMER_LEVEL_FILE_H

#include "level.h"

enum { MOST_TILES = 256, TYPE_BYTES = 16 };

typedef struct LevelFile {
    uint32_t terrain[COLUMNS * ROWS], things[COLUMNS * ROWS]; // The numbers in the two layers.
    char types[MOST_TILES][TYPE_BYTES];                       // The type that each tile has in Tiled, or "".
} LevelFile;

// Fills `level`, which must be zeroed, or ends the program with a message.
void level_file_read(LevelFile *level);

#endif
