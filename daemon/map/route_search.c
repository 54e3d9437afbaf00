/*
 * The search works on nodes (see grid.h), so it is the same for all layouts. What it knows of each
 * is one byte, in pages that are made as it reaches them.
 *
 * No cost is stored. The estimate is consistent, so the way by which a node is first taken is a
 * shortest one; and all that is being taken has the same total of cost and estimate, the level.
 * A step across an edge raises that total by 0, 1 or 2, so a ring of stacks does for a priority
 * queue. Only steps across corners, and the starts, need a heap.
 *
 * A corridor offers no choice, so it is run through at once, and only its far end is queued. If
 * that end is reached sooner from elsewhere, no shortest way needs the corridor.
 */
#include "map/route_search.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#define PAGE_SHIFT 6
#define PAGE_SIDE (1 << PAGE_SHIFT)
#define PAGE_NODES (PAGE_SIDE * PAGE_SIDE)

/* A node's byte. That of a taken one also holds the step that led to it. */
#define NODE_WALL 0x00
#define NODE_FREE 0x01
#define NODE_GOAL 0x02
#define NODE_START 0x04
#define NODE_TAKEN 0x08
#define NODE_STEP_SHIFT 4

/* An entry in the queue is a page's number, a node's index in it, and the step that leads there. */
#define STEP_BITS 4
#define NO_STEP 8

/* Their ratio is the root of 2 to within 3 parts in 10^17, so no tie is broken wrongly. */
#define EDGE_COST 93222358
#define CORNER_COST 131836323

#define STACK_COUNT 64
/* The most steps at once, so that the level rises by less than the ring holds. */
#define MAX_RUN (STACK_COUNT / 2 - 1)
/* Entries that are taken between two checks that the queue has room. */
#define BURST 256

/* For what is compiled once for each gait. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum gait {
	GAIT_EDGES,
	GAIT_HEXAGONS,
	GAIT_CORNERS,
};

struct page {
	struct node origin;
	uint32_t number;
	uint8_t nodes[PAGE_NODES];
};

/* The stacks, and the spare links, are lists in one array. Link 0 ends each. */
struct link {
	uint32_t entry, next;
};

struct deferred {
	int64_t level;
	uint32_t entry;
};

struct span {
	int32_t low, high;
};

struct search {
	struct pool pool;
	const struct terrain *terrain;
	enum gait gait;
	struct span a, b, sum; /* round the goals */

	struct table pages_by_place;
	struct page **pages;

	int64_t level;
	uint32_t tops[STACK_COUNT]; /* by level, round and round */
	uint64_t filled;	    /* a bit for each stack that has entries, this level's lowest */
	struct link *links;
	uint32_t link_count, spare;
	struct deferred *heap;
	size_t heap_count;
	struct node reached;
};

/* Eight bits to eight bytes of 0 or 1, the lowest first. */
static void spread_bits(uint8_t *bytes, uint8_t bits)
{
	uint64_t apart = (bits * 0x0101010101010101ULL) & 0x8040201008040201;

	apart = htole64((apart + 0x7f7f7f7f7f7f7f7f) >> 7 & 0x0101010101010101);
	memcpy(bytes, &apart, sizeof(apart));
}

static void fill_by_rows(const struct terrain *terrain, struct page *page)
{
	for (int i = 0; i < PAGE_NODES; i += CHUNK_SIDE) {
		struct cell cell = { page->origin.a + i % PAGE_SIDE,
				     page->origin.b + i / PAGE_SIDE };
		uint32_t open = ~terrain_row(terrain, cell);

		for (int bit = 0; bit < CHUNK_SIDE; bit += 8)
			spread_bits(&page->nodes[i + bit], (uint8_t)(open >> bit));
	}
}

/* A line of nodes runs aslant through the cells, in steps that repeat after two. */
static void fill_line(const struct terrain *terrain, struct node first, uint8_t *nodes)
{
	struct terrain_cursor cursor = terrain_cursor(terrain);
	struct cell cells[3];

	for (int i = 0; i < 3; i++)
		cells[i] = grid_node_cell(&terrain->grid, (struct node){ first.a + i, first.b });

	struct cell stride = { cells[2].col - cells[0].col, cells[2].row - cells[0].row };

	for (int i = 0; i < PAGE_SIDE; i++) {
		struct cell cell = { cells[i % 2].col + i / 2 * stride.col,
				     cells[i % 2].row + i / 2 * stride.row };

		nodes[i] = terrain_blocks(&cursor, cell) ? NODE_WALL : NODE_FREE;
	}
}

static void fill_page(const struct terrain *terrain, struct page *page)
{
	if (grid_nodes_are_cells(&terrain->grid)) {
		fill_by_rows(terrain, page);
		return;
	}
	for (int i = 0; i < PAGE_SIDE; i++)
		fill_line(terrain, (struct node){ page->origin.a, page->origin.b + i },
			  &page->nodes[(size_t)i * PAGE_SIDE]);
}

static struct page *add_page(struct search *search, struct node origin, struct error *error)
{
	size_t count = search->pages_by_place.count;

	if (count == SEARCH_MAX_CELLS / PAGE_NODES)
		return fail_null(error, ERROR_LIMIT,
				 "no route was found within the limit of %d cells searched",
				 SEARCH_MAX_CELLS);

	struct page **pages =
		pool_grow(&search->pool, search->pages, count + 1, sizeof(struct page *), error);

	if (!pages)
		return NULL;
	search->pages = pages;

	struct page *page = pool_alloc(&search->pool, 1, sizeof(*page), error);

	if (!page || !table_put(&search->pages_by_place, &search->pool,
				table_key(origin.b, origin.a), page, error))
		return NULL;
	page->origin = origin;
	page->number = (uint32_t)count;
	fill_page(search->terrain, page);
	return pages[count] = page;
}

static inline struct page *page_of(struct search *search, struct node node, struct error *error)
{
	struct node origin = { node.a & -PAGE_SIDE, node.b & -PAGE_SIDE };
	struct page *page = table_get(&search->pages_by_place, table_key(origin.b, origin.a));

	return page ? page : add_page(search, origin, error);
}

static inline uint32_t index_of(struct node node)
{
	return (uint32_t)((node.b & (PAGE_SIDE - 1)) * PAGE_SIDE + (node.a & (PAGE_SIDE - 1)));
}

static inline uint32_t entry_of(const struct page *page, struct node node, int step)
{
	return (page->number * PAGE_NODES + index_of(node)) << STEP_BITS | (uint32_t)step;
}

static inline struct node stepped(struct node node, int step)
{
	return (struct node){ node.a + grid_steps[step].a, node.b + grid_steps[step].b };
}

static inline bool is_on_page(const struct page *page, struct node node)
{
	return (uint32_t)((node.a ^ page->origin.a) | (node.b ^ page->origin.b)) < PAGE_SIDE;
}

static inline int32_t distance_to(struct span span, int32_t value)
{
	return MAX(MAX(span.low - value, value - span.high), 0);
}

/* What is left to go if nothing is in the way. It counts steps, unless they differ in cost. */
static inline int64_t estimate(const struct search *search, enum gait gait, struct node node)
{
	int64_t a = distance_to(search->a, node.a), b = distance_to(search->b, node.b);

	if (gait == GAIT_CORNERS)
		return MAX(a, b) * EDGE_COST + MIN(a, b) * (CORNER_COST - EDGE_COST);
	if (gait == GAIT_HEXAGONS)
		return MAX(MAX(a, b), distance_to(search->sum, node.a + node.b));
	return a + b;
}

static void heap_push(struct search *search, struct deferred added)
{
	size_t at = search->heap_count++;

	for (; at > 0 && search->heap[(at - 1) / 2].level > added.level; at = (at - 1) / 2)
		search->heap[at] = search->heap[(at - 1) / 2];
	search->heap[at] = added;
}

static uint32_t heap_pop(struct search *search)
{
	struct deferred *heap = search->heap, last = heap[--search->heap_count];
	uint32_t entry = heap[0].entry;
	size_t at = 0;

	for (size_t child; (child = 2 * at + 1) < search->heap_count; at = child) {
		child += heap[child + 1].level < heap[child].level;
		if (heap[child].level >= last.level)
			break;
		heap[at] = heap[child];
	}
	heap[at] = last;
	return entry;
}

static bool make_room(struct search *search, size_t more, struct error *error)
{
	struct link *links = pool_grow(&search->pool, search->links, search->link_count + 1 + more,
				       sizeof(*links), error);

	if (!links)
		return false;
	search->links = links;

	struct deferred *heap = pool_grow(&search->pool, search->heap, search->heap_count + more,
					  sizeof(*heap), error);

	search->heap = heap ? heap : search->heap;
	return heap != NULL;
}

/* The newest of the lowest level, so that on open ground the search runs straight for the goal. */
static inline bool take_entry(struct search *search, uint32_t *entry)
{
	int rise = search->filled ? __builtin_ctzll(search->filled) : 0;

	if (search->heap_count > 0 &&
	    (!search->filled || search->heap[0].level < search->level + rise)) {
		search->filled >>= search->filled ? search->heap[0].level - search->level : 0;
		search->level = search->heap[0].level;
		*entry = heap_pop(search);
		return true;
	}
	if (!search->filled)
		return false;
	search->level += rise;

	uint32_t *top = &search->tops[(uint64_t)search->level % STACK_COUNT], taken = *top;
	struct link *link = &search->links[taken];

	*entry = link->entry;
	*top = link->next;
	search->filled = search->filled >> rise ^ (*top == 0);
	link->next = search->spare;
	search->spare = taken;
	return true;
}

/* Of a node's neighbours, a bit for each step: those yet to be taken, and those that are no wall.
 */
struct exits {
	unsigned open, free;
};

static inline void note_exit(struct exits *exits, int step, uint8_t byte)
{
	exits->open |= (unsigned)((byte & (NODE_FREE | NODE_TAKEN)) == NODE_FREE) << step;
	exits->free |= (unsigned)(byte & NODE_FREE) << step;
}

/* Leaves out the corners that have a wall on either side. */
static inline unsigned uncut(struct exits exits)
{
	static const unsigned sides[] = { 0x9, 0x6, 0x3, 0xc };
	unsigned allowed = 0xf;

	for (int i = 0; i < 4; i++)
		allowed |= (unsigned)((exits.free & sides[i]) == sides[i]) << (4 + i);
	return exits.open & allowed;
}

static inline void queue(struct search *search, enum gait gait, int64_t rise, uint32_t entry)
{
	if (gait == GAIT_CORNERS && rise > 0) {
		heap_push(search, (struct deferred){ search->level + rise, entry });
		return;
	}

	uint32_t *top = &search->tops[(uint64_t)(search->level + rise) % STACK_COUNT];
	uint32_t added = search->spare ? search->spare : ++search->link_count;

	search->spare = search->links[added].next;
	search->links[added] = (struct link){ entry, *top };
	*top = added;
	search->filled |= (uint64_t)1 << rise;
}

static inline int step_count(enum gait gait)
{
	return gait == GAIT_EDGES ? 4 : gait == GAIT_HEXAGONS ? 6 : 8;
}

static inline int stride_of(int step)
{
	return grid_steps[step].b * PAGE_SIDE + grid_steps[step].a;
}

/* Whether all of its neighbours are on its page. */
static inline bool is_inland(int index)
{
	return (unsigned)(index - PAGE_SIDE) < PAGE_NODES - 2 * PAGE_SIDE &&
	       (unsigned)(index - 1) % PAGE_SIDE < PAGE_SIDE - 2;
}

static inline struct node node_at(const struct page *page, int index)
{
	return (struct node){ page->origin.a + (index & (PAGE_SIDE - 1)),
			      page->origin.b + (index >> PAGE_SHIFT) };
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

/* Returns false at a dead end. The way on is found by sums, since a branch would guess wrong. */
ALWAYS_INLINE bool run_corridor(enum gait gait, struct arrival *at)
{
	static const uint8_t way_back[] = { 1 << 2, 1 << 3, 1 << 0, 1 << 1, 1 << 5, 1 << 4 };
	uint8_t *nodes = at->page->nodes;
	int stride = stride_of(at->step);

	for (; at->length < MAX_RUN && nodes[at->index] == NODE_FREE && is_inland(at->index);
	     at->length++) {
		unsigned ways = 0;

#pragma GCC unroll 6
		for (int step = 0; step < step_count(gait); step++) {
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

ALWAYS_INLINE bool expand(struct search *search, enum gait gait, struct page *page, int index,
			  struct error *error)
{
	struct node node = node_at(page, index);
	struct page *homes[LENGTH(grid_steps)];
	struct exits exits = { 0 };

	if (is_inland(index)) {
#pragma GCC unroll 8
		for (int step = 0; step < step_count(gait); step++) {
			homes[step] = page;
			note_exit(&exits, step, page->nodes[index + stride_of(step)]);
		}
	} else {
		for (int step = 0; step < step_count(gait); step++) {
			struct node next = stepped(node, step);

			homes[step] = is_on_page(page, next) ? page : page_of(search, next, error);
			if (!homes[step])
				return false;
			note_exit(&exits, step, homes[step]->nodes[index_of(next)]);
		}
	}

	int64_t here = estimate(search, gait, node);

	for (unsigned left = gait == GAIT_CORNERS ? uncut(exits) : exits.open; left;
	     left &= left - 1) {
		int step = __builtin_ctz(left);
		struct arrival at = { homes[step], (int)index_of(stepped(node, step)), step, 1 };

		if (gait != GAIT_CORNERS && !run_corridor(gait, &at))
			continue;

		struct node next = node_at(at.page, at.index);
		int64_t cost = gait != GAIT_CORNERS ? at.length
			       : step < 4	    ? EDGE_COST
						    : CORNER_COST;

		queue(search, gait, cost + estimate(search, gait, next) - here,
		      entry_of(at.page, next, at.step));
	}
	return true;
}

ALWAYS_INLINE enum search_state burst(struct search *search, enum gait gait, struct error *error)
{
	for (int i = 0; i < BURST; i++) {
		uint32_t entry;

		if (!take_entry(search, &entry))
			return SEARCH_EXHAUSTED;

		struct page *page = search->pages[(entry >> STEP_BITS) / PAGE_NODES];
		int index = (int)((entry >> STEP_BITS) % PAGE_NODES);
		uint8_t byte = page->nodes[index];

		if (byte & NODE_TAKEN)
			continue;
		page->nodes[index] = taken_by(entry % (1 << STEP_BITS));
		if (byte & NODE_GOAL) {
			search->reached = node_at(page, index);
			return SEARCH_FOUND;
		}
		if (!expand(search, gait, page, index, error))
			return SEARCH_FAILED;
	}
	return SEARCH_GOES_ON;
}

enum search_state search_run(struct search *search, size_t effort, struct error *error)
{
	enum search_state state = SEARCH_GOES_ON;

	for (; state == SEARCH_GOES_ON && effort >= BURST; effort -= BURST) {
		if (!make_room(search, BURST * LENGTH(grid_steps), error))
			return SEARCH_FAILED;
		if (search->gait == GAIT_EDGES)
			state = burst(search, GAIT_EDGES, error);
		else if (search->gait == GAIT_HEXAGONS)
			state = burst(search, GAIT_HEXAGONS, error);
		else
			state = burst(search, GAIT_CORNERS, error);
	}
	return state;
}

static void widen(struct span *span, int32_t value)
{
	*span = (struct span){ MIN(span->low, value), MAX(span->high, value) };
}

static bool add_goal(struct search *search, struct cell cell, struct error *error)
{
	struct node node = grid_node(&search->terrain->grid, cell);
	struct page *page = page_of(search, node, error);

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
	struct node node = grid_node(&search->terrain->grid, cell);
	struct page *page = page_of(search, node, error);

	if (!page)
		return false;
	page->nodes[index_of(node)] |= NODE_START;
	heap_push(search, (struct deferred){ estimate(search, search->gait, node),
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
	search->terrain = terrain;
	search->gait = diagonal ? GAIT_CORNERS : GAIT_EDGES;
	if (terrain->grid.layout == LAYOUT_HEXAGONAL)
		search->gait = GAIT_HEXAGONS;
	search->a = search->b = search->sum = (struct span){ INT32_MAX, INT32_MIN };

	bool ok = make_room(search, starts.count, error);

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
	const struct grid *grid = &search->terrain->grid;
	int64_t most =
		(search->gait == GAIT_CORNERS ? search->level / EDGE_COST : search->level) + 1;
	struct node node = search->reached;
	const struct page *page = page_of(search, node, error);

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
			page = page_of(search, node, error);
	}
	return way->cells &&
	       fail(error, ERROR_LIMIT, "the route is longer than the limit of %d cells",
		    SEARCH_MAX_LENGTH);
}
