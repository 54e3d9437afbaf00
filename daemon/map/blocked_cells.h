/* Which cells cannot be walked on, and what their tiles make the others cost. */
#pragma once

#include "map/map.h"

/* The blocked cells, as a bitmap (see walls/bitmap.h) that searches can share. */
struct walls {
	atomic_uint holders;
	struct pool pool;
	struct hash_table chunks;
	/* A float for each cell of a chunk that has had a tile with a walk_cost: see walls/costs.h.
	 */
	struct hash_table costs;
	bool has_cheap_tiles; /* some walk_cost is below 1 */
};

/* Call it once the map's tiles and extent are final. */
bool map_find_blocked(struct map *map, struct error *error);

/* An edit calls the first before it changes those cells, so that the second cannot fail. */
bool map_prepare_blocked(struct map *map, struct layer *layer, struct rect cells,
			 struct error *error);
void map_refresh_blocked(struct map *map, struct rect cells);

bool map_is_blocked(const struct map *map, struct cell cell);

/* A snapshot of a map's blocked cells. It outlives edits and the map. Any thread may read it. */
struct terrain {
	struct grid grid;
	struct rect extent;
	struct walls *walls;
};

/* This copies nothing. An edit makes a copy if the walls are still held. */
struct terrain map_hold_terrain(const struct map *map);
void walls_release(struct walls *walls);

/* A bit for each blocked cell of the chunk's row that this cell is in, the leftmost lowest. */
uint32_t terrain_row(const struct terrain *terrain, struct cell cell);

bool terrain_is_blocked(const struct terrain *terrain, struct cell cell);

/* Remembers the last chunk, as a cells_cursor does. */
struct terrain_cursor {
	const struct terrain *terrain;
	uint64_t key;
	const uint32_t *rows;
};

static inline struct terrain_cursor terrain_cursor(const struct terrain *terrain)
{
	return (struct terrain_cursor){ terrain, hash_key(INT32_MAX, INT32_MAX), NULL };
}

static inline bool terrain_blocks(struct terrain_cursor *cursor, struct cell cell)
{
	if (!rect_holds(cursor->terrain->extent, cell.col, cell.row))
		return true;
	if (cursor->key != chunk_key(cell)) {
		cursor->key = chunk_key(cell);
		cursor->rows = hash_get(&cursor->terrain->walls->chunks, cursor->key);
	}
	return cursor->rows &&
	       cursor->rows[cell.row & (CHUNK_SIDE - 1)] >> (cell.col & (CHUNK_SIDE - 1)) & 1;
}
