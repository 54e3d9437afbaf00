/* A stage as a Tiled map, for the daemon to load. */
#pragma once

#include "stage.h"

/* Writes the map, and beside it a PNG sheet for each layer. */
bool tmx_save(const struct stage *stage, const char *path, struct error *error);
