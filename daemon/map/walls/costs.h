/* What the tiles on a cell make it cost to cross: the product of their `walk_cost` properties. */
#pragma once

#include "map/blocked_cells.h"

/* For a new map, after tiles_judge(). */
bool costs_find(const struct map *map, struct walls *walls, struct error *error);
bool costs_copy(struct walls *to, const struct walls *from, struct error *error);

/* An edit calls the first before it changes those cells, so that the second cannot fail. */
bool costs_reserve(const struct layer *layer, struct walls *walls, struct rect cells,
		   struct error *error);
void costs_refresh(const struct map *map, struct walls *walls, struct rect cells);

static inline float cost_of_cell(const struct walls *walls, struct cell cell)
{
	const float *costs = hash_get(&walls->costs, chunk_key(cell));

	return costs ? costs[chunk_index(cell)] : 1;
}
