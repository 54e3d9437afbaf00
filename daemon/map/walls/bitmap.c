#include "map/walls/bitmap.h"

#include <string.h>

#define EVEN_COLUMNS 0x55555555U

static uint32_t *open_chunk(struct bitmap bitmap, uint64_t key, struct error *error)
{
	uint32_t *rows = hash_get(bitmap.chunks, key);

	if (rows)
		return rows;
	rows = pool_alloc(bitmap.pool, CHUNK_SIDE, sizeof(*rows), error);
	return rows && hash_put(bitmap.chunks, bitmap.pool, key, rows, error) ? rows : NULL;
}

static bool is_clear(const uint32_t *rows)
{
	return memcmp(rows, (uint32_t[CHUNK_SIDE]){ 0 }, CHUNK_SIDE * sizeof(*rows)) == 0;
}

bool bitmap_has(struct bitmap bitmap, struct cell cell)
{
	const uint32_t *rows = hash_get(bitmap.chunks, chunk_key(cell));

	return rows && rows[cell.row & (CHUNK_SIDE - 1)] >> (cell.col & (CHUNK_SIDE - 1)) & 1;
}

bool bitmap_add_span(struct bitmap bitmap, struct cell_span span, struct rect within,
		     struct error *error)
{
	struct rect cells = rect_intersection(
		within, (struct rect){ span.first, span.row, span.end, span.row + 1 });
	uint32_t pattern = span.step == 1 ? UINT32_MAX : EVEN_COLUMNS << (span.first & 1);

	if (rect_is_empty(cells))
		return true;
	for (int32_t col = cells.x0 & -CHUNK_SIDE; col < cells.x1; col += CHUNK_SIDE) {
		uint32_t *rows =
			open_chunk(bitmap, chunk_key((struct cell){ col, span.row }), error);

		if (!rows)
			return false;
		rows[span.row & (CHUNK_SIDE - 1)] |= bitmap_columns(cells, col) & pattern;
	}
	return true;
}

bool bitmap_add_chunk(struct bitmap bitmap, uint64_t key, const uint32_t *rows, struct error *error)
{
	if (is_clear(rows))
		return true;

	uint32_t *own = open_chunk(bitmap, key, error);

	for (int i = 0; own && i < CHUNK_SIDE; i++)
		own[i] |= rows[i];
	return own != NULL;
}

bool bitmap_add_all(struct bitmap bitmap, const struct hash_table *chunks, struct error *error)
{
	for (size_t i = 0; i < chunks->capacity; i++) {
		struct hash_slot chunk = chunks->slots[i];

		if (chunk.value && !bitmap_add_chunk(bitmap, chunk.key, chunk.value, error))
			return false;
	}
	return true;
}

bool bitmap_reserve(struct bitmap bitmap, struct rect cells, struct error *error)
{
	struct rect chunks = chunks_of(cells);

	for (uint64_t i = 0; i < rect_area(chunks); i++) {
		if (!open_chunk(bitmap, chunk_key(chunk_first_cell(chunks, i)), error))
			return false;
	}
	return true;
}

void bitmap_copy(struct bitmap bitmap, const struct hash_table *chunks, struct rect cells)
{
	struct rect area = chunks_of(cells);

	for (uint64_t i = 0; i < rect_area(area); i++) {
		uint64_t key = chunk_key(chunk_first_cell(area, i));
		struct rect part = rect_intersection(cells, chunk_cells(key));
		uint32_t *rows = hash_get(bitmap.chunks, key);
		const uint32_t *source = hash_get(chunks, key);
		uint32_t columns = bitmap_columns(part, part.x0 & -CHUNK_SIDE);

		for (int32_t row = part.y0; row < part.y1; row++) {
			int index = row & (CHUNK_SIDE - 1);

			rows[index] =
				(rows[index] & ~columns) | (source ? source[index] & columns : 0);
		}
	}
}

void bitmap_sweep(struct bitmap bitmap, struct rect cells)
{
	struct rect chunks = chunks_of(cells);

	for (uint64_t i = 0; i < rect_area(chunks); i++) {
		uint64_t key = chunk_key(chunk_first_cell(chunks, i));
		uint32_t *rows = hash_get(bitmap.chunks, key);

		if (rows && is_clear(rows)) {
			hash_remove(bitmap.chunks, key);
			pool_free(bitmap.pool, rows);
		}
	}
}
