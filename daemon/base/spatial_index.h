/*
 * Items or objects, found by where they are. Each is on the finest of a series of grids whose
 * squares are as large as it is, in the square of its top left. Moving one allocates nothing.
 */
#pragma once

#include "base/geometry.h"
#include "base/memory_pool.h"

#define SPATIAL_INDEX_GRIDS 32

/* All zeroes is in no index. */
struct spatial_index_entry {
	LIST_ENTRY(spatial_index_entry) link;
	struct rect bounds; /* empty while it is in none */
	int grid;
};

/* All zeroes is empty, and has room for nothing. */
struct spatial_index {
	LIST_HEAD(bucket, spatial_index_entry) * buckets;
	size_t capacity;
	int shift;
	uint32_t counts[SPATIAL_INDEX_GRIDS];
	uint32_t grids; /* a bit for each that has any */
};

/* Makes room for that many entries. */
bool spatial_index_reserve(struct spatial_index *index, struct pool *pool, size_t count,
			   struct error *error);

/* Enters it, moves it, or with empty bounds takes it out. */
void spatial_index_place(struct spatial_index *index, struct spatial_index_entry *entry,
			 struct rect bounds);

/* Forgets every entry, without touching it. Zero one before it is used again. */
void spatial_index_empty(struct spatial_index *index);

struct spatial_index_search {
	struct rect rect;
	void (*visit)(void *data, struct spatial_index_entry *entry);
	void *data;
};

/*
 * Visits the entries that meet the rectangle, each once, in no order. Without a visitor, it
 * returns any one of them instead, or NULL.
 */
struct spatial_index_entry *spatial_index_search(const struct spatial_index *index,
						 const struct spatial_index_search *search);

/* The most entries that a search of one pixel can have to try. This reads the whole index. */
size_t spatial_index_worst_search(const struct spatial_index *index);
