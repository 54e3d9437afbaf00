/* What a search knows of each node (see grid.h): one byte, in pages that are made as it goes. */
#pragma once

#include "nav/astar.h"

#define PAGE_SHIFT 6
#define PAGE_SIDE (1 << PAGE_SHIFT)
#define PAGE_NODES (PAGE_SIDE * PAGE_SIDE)

/* The values of a node's byte. A taken node's byte also holds the step that led to it. */
#define NODE_WALL 0x00
#define NODE_FREE 0x01
#define NODE_GOAL 0x02
#define NODE_START 0x04
#define NODE_TAKEN 0x08
#define NODE_STEP_SHIFT 4

struct page {
	struct node origin;
	uint32_t number;
	uint8_t nodes[PAGE_NODES];
};

/* Starts with only its pool and terrain. */
struct pages {
	struct pool *pool;
	const struct terrain *terrain;
	struct hash_table by_place;
	struct page **all; /* by number */
};

/* Adds a page, in which each node is free or a wall according to the terrain. */
struct page *pages_add(struct pages *pages, struct node origin, struct error *error);

static inline struct page *page_of(struct pages *pages, struct node node, struct error *error)
{
	struct node origin = { node.a & -PAGE_SIDE, node.b & -PAGE_SIDE };
	struct page *page = hash_get(&pages->by_place, hash_key(origin.b, origin.a));

	return page ? page : pages_add(pages, origin, error);
}

static inline uint32_t index_of(struct node node)
{
	return (uint32_t)((node.b & (PAGE_SIDE - 1)) * PAGE_SIDE + (node.a & (PAGE_SIDE - 1)));
}

static inline bool is_on_page(const struct page *page, struct node node)
{
	return (uint32_t)((node.a ^ page->origin.a) | (node.b ^ page->origin.b)) < PAGE_SIDE;
}

/* Whether all of the node's neighbours are on the same page. */
static inline bool is_interior(int index)
{
	return (unsigned)(index - PAGE_SIDE) < PAGE_NODES - 2 * PAGE_SIDE &&
	       (unsigned)(index - 1) % PAGE_SIDE < PAGE_SIDE - 2;
}

static inline struct node node_at(const struct page *page, int index)
{
	return (struct node){ page->origin.a + (index & (PAGE_SIDE - 1)),
			      page->origin.b + (index >> PAGE_SHIFT) };
}
