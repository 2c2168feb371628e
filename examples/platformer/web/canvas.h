// The platformer's picture in index.html. The page holds all of its state, so its View is NULL.
#ifndef PLATFORMER_CANVAS_H
#define PLATFORMER_CANVAS_H

#include "../draw.h"

void canvas_open(void);

#endif
