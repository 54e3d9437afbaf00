#include "scene/items/expiry.h"

bool expiries_reserve(struct expiries *expiries, struct pool *pool, size_t count,
		      struct error *error)
{
	struct expiry **heap =
		pool_grow(pool, expiries->heap, count + 1, sizeof(struct expiry *), error);

	if (heap)
		expiries->heap = heap;
	return heap != NULL;
}

static void put(struct expiries *expiries, struct expiry *expiry, size_t place)
{
	expiries->heap[place] = expiry;
	expiry->place = place;
}

/* Moves it up or down from a free place, to where it belongs. */
static void settle(struct expiries *expiries, struct expiry *expiry, size_t place)
{
	struct expiry **heap = expiries->heap;

	for (; place > 1 && heap[place / 2]->time > expiry->time; place /= 2)
		put(expiries, heap[place / 2], place);
	for (size_t child; (child = 2 * place) <= expiries->count; place = child) {
		child += child < expiries->count && heap[child + 1]->time < heap[child]->time;
		if (heap[child]->time >= expiry->time)
			break;
		put(expiries, heap[child], place);
	}
	put(expiries, expiry, place);
}

void expiries_set(struct expiries *expiries, struct expiry *expiry, usec_t time)
{
	size_t place = expiry->place;

	expiry->time = time;
	if (time != USEC_NEVER) {
		settle(expiries, expiry, place ? place : ++expiries->count);
	} else if (place) {
		struct expiry *last = expiries->heap[expiries->count--];

		if (last != expiry)
			settle(expiries, last, place);
		expiry->place = 0;
	}
}
