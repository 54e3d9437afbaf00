/* The whole daemon but its listener, on a tiny headless screen, for the length of one input. */
#pragma once

#include "map/formats/load.h"

/* About the least at which far views get their cache. */
#define RIG_MEMORY_LIMIT ((size_t)10 << 20)

/*
 * Takes over the map and shows it, has a client send the bytes, and draws a few more frames. Aborts
 * if the daemon sends anything but lines of JSON, or does not give back all of the budget.
 * Any number does as `variant`, which picks the pixel format, the rotation and whether it pans.
 */
void rig_run(struct map *map, const void *bytes, size_t size, size_t variant);

/* Pango's threads end in their own time, and LeakSanitizer takes a dying one's memory for lost. */
void rig_await_threads(void);
