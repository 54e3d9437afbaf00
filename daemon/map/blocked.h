/* Which cells cannot be walked on. */
#pragma once

#include "map/map.h"

/* Once the map's tiles and extent are final. */
bool map_find_blocked(struct map *map, struct error *error);

/* An edit calls the first before it changes those cells, so that the second cannot fail. */
bool map_prepare_blocked(struct map *map, struct rect cells, struct error *error);
void map_refresh_blocked(struct map *map, struct rect cells);

bool map_is_blocked(const struct map *map, struct cell cell);

/* A map's blocked cells at one moment. No edit changes it, it outlives the map, any thread reads.
 */
struct terrain {
	struct grid grid;
	struct rect extent;
	struct walls *walls;
};

/* Copies nothing: an edit does, if it comes before the walls are released. */
struct terrain map_hold_terrain(const struct map *map);
void walls_release(struct walls *walls);

/* A bit for each blocked cell of the chunk's row that this cell is in, the leftmost lowest. */
uint32_t terrain_row(const struct terrain *terrain, struct cell cell);

static inline bool terrain_blocks(const struct terrain *terrain, struct cell cell)
{
	return terrain_row(terrain, cell) >> (cell.col & (CHUNK_SIDE - 1)) & 1;
}
