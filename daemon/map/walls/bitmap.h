/*
 * A bit for each cell of an endless grid. A chunk is CHUNK_SIDE words, one for each row, with the
 * leftmost cell lowest. Where there is no chunk, all bits are 0.
 */
#pragma once

#include "map/cells.h"

/* A table of chunks by chunk_key(), and the pool that they come from. */
struct bitmap {
	struct hash_table *chunks;
	struct pool *pool;
};

/* Cells of one row: every `step`th column from `first`, before `end`. The step is 1 or 2. */
struct cell_span {
	int32_t row, first, end, step;
};

static inline struct cell_span span_of_cell(struct cell cell)
{
	return (struct cell_span){ cell.row, cell.col, cell.col + 1, 1 };
}

/* The bits of the chunk that starts at column `first` which stand for columns of the rectangle. */
static inline uint32_t bitmap_columns(struct rect cells, int32_t first)
{
	int64_t from = MAX((int64_t)cells.x0 - first, 0);
	int64_t to = MIN((int64_t)cells.x1 - first, CHUNK_SIDE);

	return from < to ? (uint32_t)(((uint64_t)1 << to) - ((uint64_t)1 << from)) : 0;
}

bool bitmap_has(struct bitmap bitmap, struct cell cell);

/* These set bits. They cannot fail for cells that are reserved. */
bool bitmap_add_span(struct bitmap bitmap, struct cell_span span, struct rect within,
		     struct error *error);
bool bitmap_add_chunk(struct bitmap bitmap, uint64_t key, const uint32_t *rows,
		      struct error *error);
bool bitmap_add_all(struct bitmap bitmap, const struct hash_table *chunks, struct error *error);

bool bitmap_reserve(struct bitmap bitmap, struct rect cells, struct error *error);

/* Gives these cells, which are reserved, the bits that they have in other chunks. */
void bitmap_copy(struct bitmap bitmap, const struct hash_table *chunks, struct rect cells);

/* Frees the chunks of these cells that have no bit set. */
void bitmap_sweep(struct bitmap bitmap, struct rect cells);
