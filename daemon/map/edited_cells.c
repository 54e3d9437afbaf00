#include "map/edited_cells.h"

#include <string.h>

bool edited_cells_reserve(struct edited_cells *cells, struct pool *pool, struct rect area,
			  struct error *error)
{
	struct rect chunks = chunks_of(area);

	for (uint64_t i = 0; i < rect_area(chunks); i++) {
		uint64_t key = chunk_key(chunk_first_cell(chunks, i));

		if (hash_get(&cells->chunks, key))
			continue;

		struct edited_chunk *chunk = pool_alloc(pool, 1, sizeof(*chunk), error);

		if (!chunk || !hash_put(&cells->chunks, pool, key, chunk, error)) {
			pool_free(pool, chunk);
			return false;
		}
	}
	return true;
}

void edited_cells_note(struct edited_cells *cells, struct cell cell, bool was_empty, bool is_empty)
{
	struct edited_chunk *chunk = hash_get(&cells->chunks, chunk_key(cell));
	size_t row = chunk_index(cell) / CHUNK_SIDE;
	uint32_t bit = 1U << chunk_index(cell) % CHUNK_SIDE;

	if (was_empty && !(chunk->edited[row] & bit))
		chunk->began_empty[row] |= bit;
	chunk->edited[row] |= bit;
	if (is_empty && chunk->began_empty[row] & bit)
		chunk->edited[row] &= ~bit;
}

void edited_cells_sweep(struct edited_cells *cells, struct pool *pool, struct rect area)
{
	static const uint32_t none[CHUNK_SIDE];
	struct rect chunks = chunks_of(area);

	for (uint64_t i = 0; i < rect_area(chunks); i++) {
		uint64_t key = chunk_key(chunk_first_cell(chunks, i));
		struct edited_chunk *chunk = hash_get(&cells->chunks, key);

		if (chunk && memcmp(chunk->edited, none, sizeof(none)) == 0) {
			hash_remove(&cells->chunks, key);
			pool_free(pool, chunk);
		}
	}
}

struct rect edited_cells_take_block(uint32_t rows[CHUNK_SIDE], uint64_t key)
{
	int top = 0, bottom;

	while (top < CHUNK_SIDE && !rows[top])
		top++;
	if (top == CHUNK_SIDE)
		return (struct rect){ 0 };

	/* Adding its lowest bit clears the lowest run of bits. */
	uint32_t run = rows[top] & ~(rows[top] + (rows[top] & -rows[top]));
	int left = __builtin_ctz(run);

	for (bottom = top; bottom < CHUNK_SIDE && (rows[bottom] & run) == run; bottom++)
		rows[bottom] &= ~run;
	return rect_moved((struct rect){ left, top, left + __builtin_popcount(run), bottom },
			  chunk_cells(key).x0, chunk_cells(key).y0);
}
