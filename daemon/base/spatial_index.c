#include "base/spatial_index.h"

#include <string.h>

#include "base/hash_table.h"

#define FINEST_GRID 6
#define FIRST_SHIFT 58

/* The grid's squares have a side of 2 to the power of this. */
static int grid_for(struct rect bounds)
{
	int64_t side = MAX((int64_t)bounds.x1 - bounds.x0, (int64_t)bounds.y1 - bounds.y0);

	return side <= 1 << FINEST_GRID ? FINEST_GRID : 32 - __builtin_clz((uint32_t)(side - 1));
}

static struct bucket *bucket_at(const struct spatial_index *index, int grid, int32_t col,
				int32_t row)
{
	return &index->buckets[hash_mix(hash_key(row, col) + ((uint64_t)grid << 26)) >>
			       index->shift];
}

static void insert(struct spatial_index *index, struct spatial_index_entry *entry)
{
	struct bucket *bucket = bucket_at(index, entry->grid, entry->bounds.x0 >> entry->grid,
					  entry->bounds.y0 >> entry->grid);

	LIST_INSERT_HEAD(bucket, entry, link);
}

bool spatial_index_reserve(struct spatial_index *index, struct pool *pool, size_t count,
			   struct error *error)
{
	struct spatial_index old = *index;
	int shift = FIRST_SHIFT;

	if (2 * count <= old.capacity)
		return true;
	while ((size_t)1 << (64 - shift) < 2 * count)
		shift--;

	size_t capacity = (size_t)1 << (64 - shift);
	struct bucket *buckets = pool_alloc(pool, capacity, sizeof(*buckets), error);

	if (!buckets)
		return false;
	index->buckets = buckets;
	index->capacity = capacity;
	index->shift = shift;
	for (size_t i = 0; i < old.capacity; i++) {
		for (struct spatial_index_entry *entry; (entry = LIST_FIRST(&old.buckets[i]));) {
			LIST_REMOVE(entry, link);
			insert(index, entry);
		}
	}
	pool_free(pool, old.buckets);
	return true;
}

void spatial_index_place(struct spatial_index *index, struct spatial_index_entry *entry,
			 struct rect bounds)
{
	if (!rect_is_empty(entry->bounds)) {
		LIST_REMOVE(entry, link);
		if (--index->counts[entry->grid] == 0)
			index->grids &= ~(1U << entry->grid);
	}
	entry->bounds = bounds;
	if (rect_is_empty(bounds))
		return;
	entry->grid = grid_for(bounds);
	index->counts[entry->grid]++;
	index->grids |= 1U << entry->grid;
	insert(index, entry);
}

void spatial_index_empty(struct spatial_index *index)
{
	if (index->grids)
		memset(index->buckets, 0, index->capacity * sizeof(*index->buckets));
	memset(index->counts, 0, sizeof(index->counts));
	index->grids = 0;
}

/* Other squares share the bucket. Without a visitor, it returns the first entry that it finds. */
static inline struct spatial_index_entry *search_square(const struct spatial_index *index, int grid,
							struct offset square,
							const struct spatial_index_search *search)
{
	struct spatial_index_entry *entry;

	LIST_FOREACH(entry, bucket_at(index, grid, square.x, square.y), link) {
		if (!rect_overlaps(entry->bounds, search->rect) || entry->grid != grid ||
		    entry->bounds.x0 >> grid != square.x || entry->bounds.y0 >> grid != square.y)
			continue;
		if (!search->visit)
			break;
		search->visit(search->data, entry);
	}
	return entry;
}

struct spatial_index_entry *spatial_index_search(const struct spatial_index *index,
						 const struct spatial_index_search *search)
{
	struct spatial_index_entry *found = NULL;
	struct rect rect = search->rect;

	for (uint32_t grids = index->grids; grids && !found; grids &= grids - 1) {
		int grid = __builtin_ctz(grids);
		struct rect squares = { (rect.x0 >> grid) - 1, (rect.y0 >> grid) - 1,
					((rect.x1 - 1) >> grid) + 1, ((rect.y1 - 1) >> grid) + 1 };

		for (int32_t y = squares.y0; y < squares.y1 && !found; y++) {
			for (int32_t x = squares.x0; x < squares.x1 && !found; x++)
				found = search_square(index, grid, (struct offset){ x, y }, search);
		}
	}
	return found;
}

size_t spatial_index_worst_search(const struct spatial_index *index)
{
	size_t fullest = 0;

	for (size_t i = 0; i < index->capacity; i++) {
		const struct spatial_index_entry *entry;
		size_t count = 0;

		LIST_FOREACH(entry, &index->buckets[i], link)
			count++;
		fullest = MAX(fullest, count);
	}
	return fullest * 4 * (size_t)__builtin_popcount(index->grids);
}
