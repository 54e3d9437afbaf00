/*
 * The search works on nodes (see grid.h), so it is the same for all layouts.
 *
 * No cost is stored. The estimate is consistent, so the first path to a node is a shortest one. All
 * nodes being taken have the same sum of cost and estimate. That sum is called the level.
 *
 * A corridor offers no choice, so the search runs through it at once and queues only its far end.
 * If that end is reached sooner from elsewhere, no shortest path needs the corridor.
 */
#include "nav/astar.h"

#include <stdlib.h>

#include "nav/astar_nodes.h"
#include "nav/astar_queue.h"

/* An entry in the queue is a page's number, a node's index in it, and the step that leads there. */
#define STEP_BITS 4
#define NO_STEP 8

/* Their ratio is the root of 2 to within 3 parts in 10^17, so no tie is broken wrongly. */
#define EDGE_COST 93222358
#define CORNER_COST 131836323

/* The most steps in one run. It keeps the level's rise within the queue's ring of stacks. */
#define MAX_RUN (STACK_COUNT / 2 - 1)
/* Entries that are taken between two checks that the queue has room. */
#define BURST 256

/* Marks the functions that are compiled once for each step mode. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum step_mode {
	STEPS_EDGES,
	STEPS_HEXAGONS,
	STEPS_CORNERS,
};

struct span {
	int32_t low, high;
};

struct search {
	struct pool pool;
	struct pages pages;
	struct queue queue;
	enum step_mode mode;
	struct span a, b, sum; /* round the goals */
	struct node reached;
};

static inline uint32_t entry_of(const struct page *page, struct node node, int step)
{
	return (page->number * PAGE_NODES + index_of(node)) << STEP_BITS | (uint32_t)step;
}

static inline int32_t distance_to(struct span span, int32_t value)
{
	return MAX(MAX(span.low - value, value - span.high), 0);
}

/* The remaining cost if nothing is in the way. It counts steps, unless steps differ in cost. */
static inline int64_t estimate(const struct search *search, enum step_mode mode, struct node node)
{
	int64_t a = distance_to(search->a, node.a), b = distance_to(search->b, node.b);

	if (mode == STEPS_CORNERS)
		return MAX(a, b) * EDGE_COST + MIN(a, b) * (CORNER_COST - EDGE_COST);
	if (mode == STEPS_HEXAGONS)
		return MAX(MAX(a, b), distance_to(search->sum, node.a + node.b));
	return a + b;
}

/* A node's neighbours, one bit for each step: those not yet taken, and those that are not walls. */
struct exits {
	unsigned open, free;
};

static inline void note_exit(struct exits *exits, int step, uint8_t byte)
{
	exits->open |= (unsigned)((byte & (NODE_FREE | NODE_TAKEN)) == NODE_FREE) << step;
	exits->free |= (unsigned)(byte & NODE_FREE) << step;
}

/* Leaves out the corners that have a wall on either side. */
static inline unsigned without_cut_corners(struct exits exits)
{
	static const unsigned sides[] = { 0x9, 0x6, 0x3, 0xc };
	unsigned allowed = 0xf;

	for (int i = 0; i < 4; i++)
		allowed |= (unsigned)((exits.free & sides[i]) == sides[i]) << (4 + i);
	return exits.open & allowed;
}

static inline int step_count(enum step_mode mode)
{
	return mode == STEPS_EDGES ? 4 : mode == STEPS_HEXAGONS ? 6 : 8;
}

static inline int stride_of(int step)
{
	return grid_steps[step].b * PAGE_SIDE + grid_steps[step].a;
}

static inline uint8_t taken_by(unsigned step)
{
	return (uint8_t)(step << NODE_STEP_SHIFT | NODE_TAKEN | NODE_FREE);
}

/* Where a step, and any that must follow it, lead. */
struct arrival {
	struct page *page;
	int index, step, length;
};

/* Returns false at a dead end. Sums find the next step, as a branch would be mispredicted. */
ALWAYS_INLINE bool run_corridor(enum step_mode mode, struct arrival *at)
{
	static const uint8_t way_back[] = { 1 << 2, 1 << 3, 1 << 0, 1 << 1, 1 << 5, 1 << 4 };
	uint8_t *nodes = at->page->nodes;
	int stride = stride_of(at->step);

	for (; at->length < MAX_RUN && nodes[at->index] == NODE_FREE && is_interior(at->index);
	     at->length++) {
		unsigned ways = 0;

#pragma GCC unroll 6
		for (int step = 0; step < step_count(mode); step++) {
			int is_free = nodes[at->index + stride_of(step)] & NODE_FREE;

			ways += (unsigned)is_free << step;
			stride += is_free * stride_of(step);
		}
		ways -= way_back[at->step];
		if (ways == 0 || ways & (ways - 1))
			return ways != 0;
		nodes[at->index] = taken_by((unsigned)at->step);
		at->step = __builtin_ctz(ways);
		at->index += stride;
	}
	return true;
}

ALWAYS_INLINE bool expand(struct search *search, enum step_mode mode, struct page *page, int index,
			  struct error *error)
{
	struct node node = node_at(page, index);
	struct page *homes[LENGTH(grid_steps)];
	struct exits exits = { 0 };

	if (is_interior(index)) {
#pragma GCC unroll 8
		for (int step = 0; step < step_count(mode); step++) {
			homes[step] = page;
			note_exit(&exits, step, page->nodes[index + stride_of(step)]);
		}
	} else {
		for (int step = 0; step < step_count(mode); step++) {
			struct node next = node_stepped(node, step);

			homes[step] = is_on_page(page, next) ? page
							     : page_of(&search->pages, next, error);
			if (!homes[step])
				return false;
			note_exit(&exits, step, homes[step]->nodes[index_of(next)]);
		}
	}

	int64_t here = estimate(search, mode, node);

	for (unsigned left = mode == STEPS_CORNERS ? without_cut_corners(exits) : exits.open; left;
	     left &= left - 1) {
		int step = __builtin_ctz(left);
		struct arrival at = { homes[step], (int)index_of(node_stepped(node, step)), step,
				      1 };

		if (mode != STEPS_CORNERS && !run_corridor(mode, &at))
			continue;

		struct node next = node_at(at.page, at.index);
		int64_t cost = mode != STEPS_CORNERS ? at.length
			       : step < 4	     ? EDGE_COST
						     : CORNER_COST;
		int64_t rise = cost + estimate(search, mode, next) - here;
		uint32_t entry = entry_of(at.page, next, at.step);

		if (mode == STEPS_CORNERS && rise > 0)
			queue_defer(&search->queue,
				    (struct deferred){ search->queue.level + rise, entry });
		else
			queue_add(&search->queue, rise, entry);
	}
	return true;
}

ALWAYS_INLINE enum search_state burst(struct search *search, enum step_mode mode,
				      struct error *error)
{
	for (int i = 0; i < BURST; i++) {
		uint32_t entry;

		if (!queue_take(&search->queue, &entry))
			return SEARCH_EXHAUSTED;

		struct page *page = search->pages.all[(entry >> STEP_BITS) / PAGE_NODES];
		int index = (int)((entry >> STEP_BITS) % PAGE_NODES);
		uint8_t byte = page->nodes[index];

		if (byte & NODE_TAKEN)
			continue;
		page->nodes[index] = taken_by(entry % (1 << STEP_BITS));
		if (byte & NODE_GOAL) {
			search->reached = node_at(page, index);
			return SEARCH_FOUND;
		}
		if (!expand(search, mode, page, index, error))
			return SEARCH_FAILED;
	}
	return SEARCH_GOES_ON;
}

enum search_state search_run(struct search *search, size_t effort, struct error *error)
{
	enum search_state state = SEARCH_GOES_ON;

	for (; state == SEARCH_GOES_ON && effort >= BURST; effort -= BURST) {
		if (!queue_make_room(&search->queue, &search->pool, BURST * LENGTH(grid_steps),
				     error))
			return SEARCH_FAILED;
		if (search->mode == STEPS_EDGES)
			state = burst(search, STEPS_EDGES, error);
		else if (search->mode == STEPS_HEXAGONS)
			state = burst(search, STEPS_HEXAGONS, error);
		else
			state = burst(search, STEPS_CORNERS, error);
	}
	return state;
}

static void widen(struct span *span, int32_t value)
{
	*span = (struct span){ MIN(span->low, value), MAX(span->high, value) };
}

static bool add_goal(struct search *search, struct cell cell, struct error *error)
{
	struct node node = grid_node(&search->pages.terrain->grid, cell);
	struct page *page = page_of(&search->pages, node, error);

	if (!page)
		return false;
	page->nodes[index_of(node)] = NODE_FREE | NODE_GOAL;
	widen(&search->a, node.a);
	widen(&search->b, node.b);
	widen(&search->sum, node.a + node.b);
	return true;
}

static bool add_start(struct search *search, struct cell cell, struct error *error)
{
	struct node node = grid_node(&search->pages.terrain->grid, cell);
	struct page *page = page_of(&search->pages, node, error);

	if (!page)
		return false;
	page->nodes[index_of(node)] |= NODE_START;
	queue_defer(&search->queue, (struct deferred){ estimate(search, search->mode, node),
						       entry_of(page, node, NO_STEP) });
	return true;
}

struct search *search_create(struct budget *budget, const struct terrain *terrain,
			     struct cell_list starts, struct cell_list goals, bool diagonal,
			     struct error *error)
{
	struct search *search = calloc(1, sizeof(*search));

	if (!search)
		return no_memory(error);
	search->pool.budget = budget;
	search->pages = (struct pages){ .pool = &search->pool, .terrain = terrain };
	search->mode = diagonal ? STEPS_CORNERS : STEPS_EDGES;
	if (terrain->grid.layout == LAYOUT_HEXAGONAL)
		search->mode = STEPS_HEXAGONS;
	search->a = search->b = search->sum = (struct span){ INT32_MAX, INT32_MIN };

	bool ok = queue_make_room(&search->queue, &search->pool, starts.count, error);

	for (size_t i = 0; ok && i < goals.count; i++)
		ok = add_goal(search, goals.cells[i], error);
	for (size_t i = 0; ok && i < starts.count; i++)
		ok = add_start(search, starts.cells[i], error);
	if (ok)
		return search;
	search_destroy(search);
	return NULL;
}

void search_destroy(struct search *search)
{
	if (!search)
		return;
	pool_clear(&search->pool);
	free(search);
}

static void reverse(struct cell_list list)
{
	for (size_t i = 0, j = list.count - 1; i < j; i++, j--) {
		struct cell cell = list.cells[i];

		list.cells[i] = list.cells[j];
		list.cells[j] = cell;
	}
}

bool search_trace(struct search *search, struct pool *pool, struct cell_list *way,
		  struct error *error)
{
	const struct grid *grid = &search->pages.terrain->grid;
	int64_t most = (search->mode == STEPS_CORNERS ? search->queue.level / EDGE_COST
						      : search->queue.level) +
		       1;
	struct node node = search->reached;
	const struct page *page = page_of(&search->pages, node, error);

	most = MIN(most, SEARCH_MAX_LENGTH);
	way->cells = pool_alloc(pool, (size_t)most, sizeof(*way->cells), error);
	for (way->count = 0; way->cells && way->count < (size_t)most;) {
		int step = page->nodes[index_of(node)] >> NODE_STEP_SHIFT;

		way->cells[way->count++] = grid_node_cell(grid, node);
		if (step == NO_STEP) {
			reverse(*way);
			return true;
		}
		node = (struct node){ node.a - grid_steps[step].a, node.b - grid_steps[step].b };
		if (!is_on_page(page, node))
			page = page_of(&search->pages, node, error);
	}
	return way->cells &&
	       fail(error, ERROR_LIMIT, "the route is longer than the limit of %d cells",
		    SEARCH_MAX_LENGTH);
}
