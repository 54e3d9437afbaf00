/* Things that go at a set time, in a heap with the first of them on top. */
#pragma once

#include "base/clock.h"
#include "base/memory_pool.h"

/* All zeroes never expires. */
struct expiry {
	usec_t time;
	size_t place; /* in the heap, from 1 */
};

/* All zeroes is empty, and has room for nothing. */
struct expiries {
	struct expiry **heap;
	size_t count;
};

bool expiries_reserve(struct expiries *expiries, struct pool *pool, size_t count,
		      struct error *error);

/* USEC_NEVER takes it out. */
void expiries_set(struct expiries *expiries, struct expiry *expiry, usec_t time);

static inline struct expiry *expiries_first(const struct expiries *expiries)
{
	return expiries->count ? expiries->heap[1] : NULL;
}
