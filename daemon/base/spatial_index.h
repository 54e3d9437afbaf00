/*
 * Things that move, found by where they are. Each is on the finest of a series of grids whose
 * squares are as large as it is, in the square of its top left. Moving one allocates nothing.
 */
#pragma once

#include "base/geometry.h"
#include "base/pool.h"

#define INDEX_GRIDS 32

/* All zeroes is in no index. */
struct index_entry {
	LIST_ENTRY(index_entry) link;
	struct rect bounds; /* empty while it is in none */
	int grid;
};

/* All zeroes is empty, and has room for nothing. */
struct index {
	LIST_HEAD(bucket, index_entry) * buckets;
	size_t capacity;
	int shift;
	uint32_t counts[INDEX_GRIDS];
	uint32_t grids; /* a bit for each that has any */
};

/* Makes room for that many entries. */
bool index_reserve(struct index *index, struct pool *pool, size_t count, struct error *error);

/* Enters it, moves it, or with empty bounds takes it out. */
void index_place(struct index *index, struct index_entry *entry, struct rect bounds);

struct index_search {
	struct rect rect;
	void (*visit)(void *data, struct index_entry *entry);
	void *data;
};

/* Visits the entries that meet the rectangle, each once, in no order. */
void index_search(const struct index *index, const struct index_search *search);
