/*
 * Keeps what lines and areas have drawn, a square of the world at a time, so that they need not be
 * rasterised for each band and frame. An item's inks go with it, and the longest unused make room.
 */
#pragma once

#include "base/geometry.h"
#include "base/hash_table.h"

struct square {
	uint64_t version; /* of the item */
	int32_t col, row;
};

/* What an outline draws in a square. */
struct ink {
	struct square square;
	struct rect rect; /* in world pixels */
	uint32_t color;	  /* of all of that, if it has no pixels */
	uint32_t *pixels; /* with IMAGE_SLACK to spare */

	size_t size;
	TAILQ_ENTRY(ink) by_use;
	LIST_ENTRY(ink) of_item;
};

/* Those of one item. All zeroes is none. */
LIST_HEAD(inks, ink);

/* It holds no memory while it has no ink. */
struct inkwell {
	struct pool pool;
	struct table by_square;
	TAILQ_HEAD(, ink) by_use; /* the longest unused first */
	size_t size;
};

void inkwell_init(struct inkwell *well, struct budget *budget);

/* It lasts until the next is kept. NULL if there is none. */
const struct ink *inkwell_recall(struct inkwell *well, struct square square);

/* Keeps a copy of one that could not be recalled, if there is memory for it. */
void inkwell_keep(struct inkwell *well, struct inks *inks, const struct ink *ink);

void inkwell_forget(struct inkwell *well, struct inks *inks);

/* For another zoom, in which the squares are others. */
void inkwell_empty(struct inkwell *well);
