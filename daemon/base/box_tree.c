#include "base/box_tree.h"

#include <stdlib.h>

#include "base/hilbert.h"

#define FAN_BITS 3
#define FAN (1 << FAN_BITS)
#define CURVE_BITS 16

static struct box box_at(const struct box_tree *tree, size_t number)
{
	return *(const struct box *)((const char *)tree->boxes + number * tree->stride);
}

/* Level 0 is the boxes themselves. */
static size_t count_at(const struct box_tree *tree, int level)
{
	return ((tree->count - 1) >> FAN_BITS * level) + 1;
}

static struct box node_at(const struct box_tree *tree, int level, size_t index)
{
	if (level == 0)
		return box_at(tree, (uint32_t)tree->order[index]);
	while (--level > 0)
		index += count_at(tree, level);
	return tree->nodes[index];
}

static int root_level(const struct box_tree *tree)
{
	int level = 0;

	while (count_at(tree, level) > 1)
		level++;
	return level;
}

static int ascending(const void *first, const void *second)
{
	uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;

	return (a > b) - (a < b);
}

static void sort(struct box_tree *tree, struct box hull)
{
	const double last = (1 << CURVE_BITS) - 1;
	double scale = last / MAX(box_size(hull).x, box_size(hull).y);

	for (size_t i = 0; i < tree->count; i++) {
		struct vertex middle = box_middle(box_at(tree, i));
		struct offset cell = { (int32_t)clamp((middle.x - hull.low.x) * scale, 0, last),
				       (int32_t)clamp((middle.y - hull.low.y) * scale, 0, last) };

		tree->order[i] = hilbert_index(cell, CURVE_BITS) << 32 | i;
	}
	qsort(tree->order, tree->count, sizeof(*tree->order), ascending);
}

bool box_tree_build(struct box_tree *tree, struct box hull, struct pool *pool, struct error *error)
{
	int top = root_level(tree);

	tree->order = pool_alloc(pool, tree->count, sizeof(*tree->order), error);
	tree->nodes = tree->order ? pool_alloc(pool, tree->count / (FAN - 1) + (size_t)top,
					       sizeof(*tree->nodes), error)
				  : NULL;
	if (!tree->nodes)
		return false;
	sort(tree, hull);

	struct box *node = tree->nodes;

	for (int level = 0; level < top; level++) {
		for (size_t i = 0; i < count_at(tree, level); i++)
			node[i / FAN] =
				box_hull(i % FAN ? node[i / FAN] : NO_BOX, node_at(tree, level, i));
		node += count_at(tree, level + 1);
	}
	return true;
}

struct search {
	const struct box_tree *tree;
	struct box box;
	bool (*visit)(void *data, size_t number);
	void *data;
};

static bool search_node(const struct search *search, int level, size_t index)
{
	const struct box_tree *tree = search->tree;

	if (!box_overlaps(node_at(tree, level, index), search->box))
		return true;
	if (level == 0)
		return search->visit(search->data, (uint32_t)tree->order[index]);
	for (size_t i = index * FAN; i < MIN((index + 1) * FAN, count_at(tree, level - 1)); i++) {
		if (!search_node(search, level - 1, i))
			return false;
	}
	return true;
}

void box_tree_search(const struct box_tree *tree, struct box box,
		     bool (*visit)(void *data, size_t number), void *data)
{
	search_node(&(struct search){ tree, box, visit, data }, root_level(tree), 0);
}
