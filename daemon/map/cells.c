#include "map/cells.h"

#define CHUNK_CELLS ((size_t)CHUNK_SIDE * CHUNK_SIDE)
#define MAX_SPARE 256

/* Several at once as a layer grows: on a thread's heap, each would cost a system call. */
static uint32_t *take_chunk(struct cells *cells, struct pool *pool, struct error *error)
{
	if (cells->spare == cells->spare_end) {
		size_t count = MIN(cells->chunks.count / 8 + 1, MAX_SPARE) * CHUNK_CELLS;
		uint32_t *spare = pool_alloc(pool, count, sizeof(*spare), error);

		if (!spare)
			return NULL;
		cells->spare = spare;
		cells->spare_end = spare + count;
	}
	cells->spare += CHUNK_CELLS;
	return cells->spare - CHUNK_CELLS;
}

uint32_t *cells_open(struct cells *cells, struct pool *pool, struct cell cell, struct error *error)
{
	uint32_t *chunk = table_get(&cells->chunks, chunk_key(cell));

	if (!chunk) {
		chunk = take_chunk(cells, pool, error);
		if (!chunk || !table_put(&cells->chunks, pool, chunk_key(cell), chunk, error))
			return NULL;
	}
	return &chunk[chunk_index(cell)];
}
