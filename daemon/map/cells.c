#include "map/cells.h"

#include <string.h>

#define MAX_SPARE 256

/* Allocates several chunks at once: on a thread's heap, each one would cost a system call. */
static uint32_t *take_chunk(struct cells *cells, struct pool *pool, struct error *error)
{
	if (cells->emptied_count > 0)
		return cells->emptied[--cells->emptied_count];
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
	uint32_t *chunk = hash_get(&cells->chunks, chunk_key(cell));

	if (!chunk) {
		chunk = take_chunk(cells, pool, error);
		if (!chunk || !hash_put(&cells->chunks, pool, chunk_key(cell), chunk, error))
			return NULL;
	}
	return &chunk[chunk_index(cell)];
}

/* Checks the whole area first, so that a refused area does not use up the budget. */
static bool can_afford(const struct cells *cells, struct budget *budget, struct rect chunks,
		       struct error *error)
{
	size_t at_hand =
		cells->emptied_count + (size_t)(cells->spare_end - cells->spare) / CHUNK_CELLS;
	size_t missing = 0;

	for (uint64_t i = 0; i < rect_area(chunks); i++)
		missing += !hash_get(&cells->chunks, chunk_key(chunk_first_cell(chunks, i)));
	if (missing <= at_hand)
		return true;

	size_t size = (missing - at_hand) * CHUNK_CELLS * sizeof(uint32_t);

	if (!budget_take(budget, size, error))
		return false;
	budget_give(budget, size);
	return true;
}

bool cells_reserve(struct cells *cells, struct pool *pool, struct rect area, struct error *error)
{
	struct rect chunks = chunks_of(area);

	if (!can_afford(cells, pool->budget, chunks, error))
		return false;
	for (uint64_t i = 0; i < rect_area(chunks); i++) {
		if (!cells_open(cells, pool, chunk_first_cell(chunks, i), error))
			return false;
	}
	return true;
}

void cells_set(struct cells *cells, struct cell cell, uint32_t number)
{
	uint32_t *chunk = hash_get(&cells->chunks, chunk_key(cell));

	chunk[chunk_index(cell)] = number;
}

static bool is_empty(const uint32_t *chunk)
{
	return chunk[0] == 0 && memcmp(chunk, chunk + 1, (CHUNK_CELLS - 1) * sizeof(*chunk)) == 0;
}

void cells_sweep(struct cells *cells, struct pool *pool, struct rect area)
{
	struct rect chunks = chunks_of(area);

	for (uint64_t i = 0; i < rect_area(chunks); i++) {
		uint64_t key = chunk_key(chunk_first_cell(chunks, i));
		uint32_t *chunk = hash_get(&cells->chunks, key);

		if (!chunk || !is_empty(chunk))
			continue;

		uint32_t **emptied =
			(uint32_t **)pool_grow(pool, (void *)cells->emptied,
					       cells->emptied_count + 1, sizeof(uint32_t *), NULL);

		if (!emptied)
			return;
		cells->emptied = emptied;
		emptied[cells->emptied_count++] = chunk;
		hash_remove(&cells->chunks, key);
	}
}
