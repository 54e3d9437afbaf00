/* One A* search, from any of some cells to the nearest of others, that can be run bit by bit. */
#pragma once

#include "map/blocked_cells.h"

/* The most cells that a search may hold, at a byte each, and that a path may have. */
#define SEARCH_MAX_CELLS (1 << 26)
#define SEARCH_MAX_LENGTH (1 << 20)

struct cell_list {
	struct cell *cells;
	size_t count;
};

enum search_state {
	SEARCH_GOES_ON,
	SEARCH_FOUND,
	SEARCH_EXHAUSTED,
	SEARCH_FAILED, /* at a limit, which the error names */
};

struct search;

/* Neither list is empty, and their cells count as free. The terrain must outlast the search. */
struct search *search_create(struct budget *budget, const struct terrain *terrain,
			     struct cell_list starts, struct cell_list goals, bool diagonal,
			     struct error *error);
void search_destroy(struct search *search);

/* Looks at no more than that many cells. */
enum search_state search_run(struct search *search, size_t effort, struct error *error);

/* Gives the path that was found, from its start, in memory from that pool. */
bool search_trace(struct search *search, struct pool *pool, struct cell_list *way,
		  struct error *error);
