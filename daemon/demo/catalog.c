#include "demo/catalog.h"

#include "demo/palette.h"

#define OPEN(kind) "{\"kind\":\"" kind "\"}"
#define SOLID(kind) "{\"kind\":\"" kind "\",\"blocked\":true}"
#define HOUSE(...) { 2, 2 }, SOLID("building"), .house = { __VA_ARGS__ }
#define SMALL(kind, function, rgb) { 1, 1 }, SOLID(kind), .draw = (function), .color = (rgb)

/* clang-format off */
static const struct catalog_entry catalog[] = {
	{ '1', "bakery", HOUSE(1.7F, 1.3F, 2, CREAM, { ROOF_EAST_GABLE, 0.6F, TERRACOTTA }, RED, true) },
	{ '2', "grocer", HOUSE(1.4F, 1.4F, 2, SKY, { ROOF_SOUTH_GABLE, 0.7F, SLATE }, COPPER, true) },
	{ '3', "inn", HOUSE(1.65F, 1.3F, 3, OCHRE, { ROOF_HIPPED, 0.55F, BRICK }, SLATE, true) },
	{ '4', "town house", HOUSE(1.3F, 1.4F, 2, ROSE, { ROOF_SOUTH_GABLE, 0.65F, BRICK }, IRON, false) },
	{ '5', "villa", HOUSE(1.65F, 1.25F, 2, WHITE, { ROOF_HIPPED, 0.5F, TERRACOTTA }, COPPER, false) },
	{ '6', "brick house", HOUSE(1.6F, 1.2F, 2, BRICK, { ROOF_EAST_GABLE, 0.55F, SLATE }, IRON, false) },
	{ '7', "cottage", HOUSE(1.45F, 1.05F, 1, WHITE, { ROOF_EAST_GABLE, 0.55F, RED }, SLATE, false) },
	{ '8', "lodge", HOUSE(1.25F, 1.3F, 1, OCHRE, { ROOF_SOUTH_GABLE, 0.6F, TERRACOTTA }, TIMBER, false) },
	{ '9', "bungalow", HOUSE(1.45F, 1.1F, 1, CREAM, { ROOF_HIPPED, 0.5F, SLATE }, RED, false) },

	{ 'H', "town hall", { 5, 3 }, SOLID("building"), .draw = draw_town_hall, .color = BRICK },
	{ 'L', "lighthouse", SMALL("building", draw_lighthouse, RED) },
	{ 'W', "windmill", SMALL("building", draw_windmill, BRICK) },
	{ 'F', "fountain", { 3, 3 }, SOLID("fountain"), .draw = draw_fountain, .color = STONE },
	{ 'B', "bridge", { 4, 1 }, OPEN("bridge"), .draw = draw_bridge, .color = STONE, .underfoot = true },
	{ 'P', "pier", { 1, 1 }, OPEN("pier"), .draw = draw_pier, .color = PLANK, .underfoot = true },

	{ 'o', "oak", SMALL("tree", draw_broadleaf, LEAF) },
	{ 'l', "lime", SMALL("tree", draw_broadleaf, LIME) },
	{ 'c', "cherry", SMALL("tree", draw_broadleaf, BLOSSOM) },
	{ 'm', "maple", SMALL("tree", draw_broadleaf, AMBER) },
	{ 'a', "apple", SMALL("tree", draw_fruit_tree, LEAF) },
	{ 'p', "pine", SMALL("tree", draw_pine, NEEDLE) },
	{ 'i', "poplar", SMALL("tree", draw_poplar, LEAF) },
	{ 'b', "bush", SMALL("bush", draw_bush, LEAF) },

	{ 'S', "red stall", SMALL("stall", draw_stall, RED) },
	{ 'T', "green stall", SMALL("stall", draw_stall, COPPER) },
	{ 'U', "parasol", SMALL("table", draw_parasol, AMBER) },
	{ 'I', "lamp", SMALL("lamp", draw_lamp, IRON) },
	{ 'n', "bench", SMALL("bench", draw_bench, TIMBER) },
	{ 'h', "haystack", SMALL("haystack", draw_haystack, WHEAT) },
	{ 'y', "yacht", SMALL("boat", draw_boat, RED) },
	{ 'z', "dinghy", SMALL("boat", draw_boat, GOLD) },

	{ HERO_SYMBOL, "hero", { 1, 1 }, OPEN("hero"), .draw = draw_hero, .color = RED },
};
/* clang-format on */

const struct catalog_entry *catalog_find(char symbol)
{
	for (size_t i = 0; i < LENGTH(catalog); i++)
		if (catalog[i].symbol == symbol)
			return &catalog[i];
	return NULL;
}

struct image *catalog_draw(const struct catalog_entry *entry, struct solids *solids,
			   struct pool *pool, struct offset *offset, struct error *error)
{
	/* Solids are centred on their cells. */
	struct point cell = project(solids->view, VEC((float)(1 - entry->cells.width) / 2,
						      (float)(entry->cells.height - 1) / 2, 0));
	struct size tile = solids->view->tile;
	struct rect box;

	solids->shape_list.count = 0;
	if (entry->draw)
		entry->draw(solids, entry->color);
	else
		draw_house(solids, &entry->house);

	struct image *image = shape_list_render(&solids->shape_list, pool, &box, error);

	*offset = (struct offset){ box.x0 - ((int32_t)cell.x - tile.width / 2),
				   box.y1 - ((int32_t)cell.y + tile.height / 2) };
	return image;
}
