#include "map/cells.h"

uint32_t *cells_open(struct cells *cells, struct pool *pool, struct cell cell, struct error *error)
{
	uint32_t *chunk = table_get(&cells->chunks, chunk_key(cell));

	if (!chunk) {
		chunk = pool_alloc(pool, (size_t)CHUNK_SIDE * CHUNK_SIDE, sizeof(*chunk), error);
		if (!chunk || !table_put(&cells->chunks, pool, chunk_key(cell), chunk, error))
			return NULL;
	}
	return &chunk[chunk_index(cell)];
}
