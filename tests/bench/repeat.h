/* A large map made of copies of a small one. */
#pragma once

#include "map/map.h"

/* Writes the tile layers of an orthogonal map that has this one tileset file. */
bool repeat_save(const struct map *map, const char *tileset, const char *path, struct error *error);
