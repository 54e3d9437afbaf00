/* Which cells of a layer have been set since its map was loaded. All zeroes is none. */
#pragma once

#include "map/cells.h"

/* A bit for each cell. One that began empty no longer counts once it is empty again. */
struct edited_chunk {
	uint32_t edited[CHUNK_SIDE], began_empty[CHUNK_SIDE];
};

struct edited_cells {
	struct hash_table chunks; /* by chunk_key() */
};

/* An edit reserves its area, notes each cell that changes, and ends with a sweep in any case. */
bool edited_cells_reserve(struct edited_cells *cells, struct pool *pool, struct rect area,
			  struct error *error);
void edited_cells_note(struct edited_cells *cells, struct cell cell, bool was_empty, bool is_empty);
void edited_cells_sweep(struct edited_cells *cells, struct pool *pool, struct rect area);

/* Takes a rectangle of cells out of a chunk's `edited` rows. It is empty once they are. */
struct rect edited_cells_take_block(uint32_t rows[CHUNK_SIDE], uint64_t key);
