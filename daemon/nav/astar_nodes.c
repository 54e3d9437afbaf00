#include "nav/astar_nodes.h"

#include <endian.h>
#include <string.h>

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

/* A line of nodes crosses the cells diagonally, in steps that repeat after two. */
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

struct page *pages_add(struct pages *pages, struct node origin, struct error *error)
{
	size_t count = pages->by_place.count;

	if (count == SEARCH_MAX_CELLS / PAGE_NODES)
		return fail_null(error, ERROR_LIMIT,
				 "no route was found within the limit of %d cells searched",
				 SEARCH_MAX_CELLS);

	struct page **all =
		pool_grow(pages->pool, pages->all, count + 1, sizeof(struct page *), error);

	if (!all)
		return NULL;
	pages->all = all;

	struct page *page = pool_alloc(pages->pool, 1, sizeof(*page), error);

	if (!page ||
	    !hash_put(&pages->by_place, pages->pool, hash_key(origin.b, origin.a), page, error))
		return NULL;
	page->origin = origin;
	page->number = (uint32_t)count;
	if (grid_nodes_are_cells(&pages->terrain->grid))
		fill_by_rows(pages->terrain, page);
	else
		for (int i = 0; i < PAGE_SIDE; i++)
			fill_line(pages->terrain, (struct node){ origin.a, origin.b + i },
				  &page->nodes[(size_t)i * PAGE_SIDE]);
	return all[count] = page;
}
