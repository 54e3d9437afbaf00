/* A generated scene as a Tiled map, for the daemon to load. */
#pragma once

#include "generated.h"

/* Writes the map, and beside it a PNG sheet for each layer. */
bool tmx_save(const struct generated *scene, const char *path, struct error *error);
