/* A number for each cell of an endless grid. Chunks in which all cells are 0 take no memory. */
#pragma once

#include "base/hash_table.h"
#include "map/grid.h"

#define CHUNK_SHIFT 5
#define CHUNK_SIDE (1 << CHUNK_SHIFT)
#define CHUNK_CELLS ((size_t)CHUNK_SIDE * CHUNK_SIDE)

/* All zeroes is an empty grid. */
struct cells {
	struct hash_table chunks;
	uint32_t *spare, *spare_end; /* chunks that are allocated and not yet in use */
	uint32_t **emptied;	     /* chunks that are no longer in use */
	size_t emptied_count;
};

/* Remembers the last chunk, since the next cell is nearly always in it too. */
struct cells_cursor {
	const struct cells *cells;
	uint64_t key;
	const uint32_t *chunk;
};

static inline uint64_t chunk_key(struct cell cell)
{
	return hash_key(cell.row >> CHUNK_SHIFT, cell.col >> CHUNK_SHIFT);
}

static inline struct rect chunk_cells(uint64_t key)
{
	return rect_at((int32_t)(uint32_t)key * CHUNK_SIDE, (int32_t)(key >> 32) * CHUNK_SIDE,
		       (struct size){ CHUNK_SIDE, CHUNK_SIDE });
}

static inline size_t chunk_index(struct cell cell)
{
	return (size_t)(cell.row & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (cell.col & (CHUNK_SIDE - 1));
}

/* The chunks that hold these cells. */
static inline struct rect chunks_of(struct rect area)
{
	if (rect_is_empty(area))
		return (struct rect){ 0 };
	return (struct rect){ area.x0 >> CHUNK_SHIFT, area.y0 >> CHUNK_SHIFT,
			      ((area.x1 - 1) >> CHUNK_SHIFT) + 1,
			      ((area.y1 - 1) >> CHUNK_SHIFT) + 1 };
}

/* The top left cell of one of those chunks, which count row by row. */
static inline struct cell chunk_first_cell(struct rect chunks, uint64_t index)
{
	uint64_t width = (uint64_t)rect_width(chunks);

	return (struct cell){ (chunks.x0 + (int32_t)(index % width)) * CHUNK_SIDE,
			      (chunks.y0 + (int32_t)(index / width)) * CHUNK_SIDE };
}

static inline struct cells_cursor cells_cursor(const struct cells *cells)
{
	return (struct cells_cursor){ cells, hash_key(INT32_MAX, INT32_MAX), NULL };
}

static inline uint32_t cells_get(struct cells_cursor *cursor, struct cell cell)
{
	if (cursor->key != chunk_key(cell)) {
		cursor->key = chunk_key(cell);
		cursor->chunk = hash_get(&cursor->cells->chunks, cursor->key);
	}
	return cursor->chunk ? cursor->chunk[chunk_index(cell)] : 0;
}

/* Where that cell's number is kept. Those to its right follow it, up to the chunk's edge. */
uint32_t *cells_open(struct cells *cells, struct pool *pool, struct cell cell, struct error *error);

/* Makes room for all of these cells. */
bool cells_reserve(struct cells *cells, struct pool *pool, struct rect area, struct error *error);

/* For a cell that was reserved, or that is not 0. */
void cells_set(struct cells *cells, struct cell cell, uint32_t number);

/* Recycles the chunks in that area in which all cells are 0. */
void cells_sweep(struct cells *cells, struct pool *pool, struct rect area);
