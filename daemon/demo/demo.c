/* Builds the town's layout as a map, and draws each tile when the first cell needs it. */
#include "demo/demo.h"

#include <math.h>

#include "demo/catalog.h"
#include "demo/palette.h"
#include "demo/town_layout.h"

#define SYMBOLS 128

/*
 * The ground's gids come first: once bare, then again under each catalog entry with that entry's
 * properties. So every cell of a house is blocked, and every cell of a bridge is open.
 */
#define GROUND_TILES (GROUND_KINDS * GROUND_FORMS)

_Static_assert(GROUND_TILES *SYMBOLS < DEMO_HERO_GID, "the ground's gids reach the things'");

static const struct projection from_south = {
	.tile = { 48, 48 },
	.east = { 48, 0 },
	.south = { 0, 48 },
	.rise = 46,
	.ball_width = 48,
	.eye = { 0, 0.69F, 0.72F },
};

static const struct projection from_south_east = {
	.tile = { 64, 32 },
	.east = { 32, 16 },
	.south = { -32, 16 },
	.rise = 38,
	.ball_width = 45,
	.eye = { 0.61F, 0.61F, 0.51F },
};

/* Each grid holds the whole island, and has a cell at its exact centre for the fountain. */
static const struct {
	const struct projection *view;
	int32_t cols, rows;
} layouts[LAYOUT_COUNT] = {
	[LAYOUT_ORTHOGONAL] = { &from_south, 85, 81 },
	[LAYOUT_DIAMOND] = { &from_south_east, 81, 81 },
	[LAYOUT_STAGGERED] = { &from_south_east, 63, 153 },
	[LAYOUT_SLIDE] = { &from_south_east, 81, 153 },
};

struct builder {
	struct map *map;
	struct tileset *ground_tiles;
	struct layer *ground, *bridges, *actors;
	struct town_layout town;
	struct solids solids;
	const struct image *ground_images[GROUND_TILES];
	uint32_t entry_gids[SYMBOLS];
};

static bool add_tile(struct map *map, struct tileset *tileset, uint32_t id,
		     const struct image *image, const char *properties, struct error *error)
{
	struct tile *tile = tileset_tile(tileset, &map->pool, id, error);

	if (!tile)
		return false;
	tile_set_image(tile, image);
	tile->properties = properties;
	return true;
}

static bool put_ground(struct builder *builder, struct cell cell, struct site site,
		       struct error *error)
{
	struct map *map = builder->map;
	uint32_t appearance = site.ground.kind * GROUND_FORMS + site.ground.form;
	uint32_t id = (uint32_t)site.symbol * GROUND_TILES + appearance, gid = id + 1;
	const struct image **image = &builder->ground_images[appearance];
	const char *properties = site.symbol ? catalog_find(site.symbol)->properties
					     : ground_properties(site.ground);

	if (!*image)
		*image = ground_draw(site.ground, builder->solids.view, &map->pool, error);
	return *image && add_tile(map, builder->ground_tiles, id, *image, properties, error) &&
	       map_put_tiles(map, builder->ground, cell, &gid, 1, error);
}

/* Each entry gets its own tileset, because offsets are set per tileset. Returns its gid, or 0. */
static uint32_t add_entry(struct builder *builder, const struct catalog_entry *entry,
			  struct error *error)
{
	struct map *map = builder->map;
	uint32_t gid = DEMO_HERO_GID + (uint32_t)map->tileset_count - 1;
	struct tileset *tileset = map_add_tileset(map, entry->name, gid, error);

	if (!tileset)
		return 0;

	struct image *image =
		catalog_draw(entry, &builder->solids, &map->pool, &tileset->offset, error);

	return image && add_tile(map, tileset, 0, image, entry->properties, error) ? gid : 0;
}

static bool put_entry(struct builder *builder, struct cell cell, const struct catalog_entry *entry,
		      struct error *error)
{
	uint32_t *gid = &builder->entry_gids[(size_t)entry->symbol];
	struct layer *layer = entry->underfoot ? builder->bridges : builder->actors;

	if (!*gid)
		*gid = add_entry(builder, entry, error);
	return *gid && map_put_tiles(builder->map, layer, cell, gid, 1, error);
}

static struct cell middle_of(const struct grid *grid)
{
	return (struct cell){ grid->cols / 2, grid->rows / 2 };
}

/* Sites are found by screen position, so one town works however the cells are numbered. */
static struct site site_of(const struct builder *builder, struct cell cell)
{
	const struct grid *grid = &builder->map->grid;
	struct map_point middle = grid_cell_center(grid, middle_of(grid));
	struct map_point center = grid_cell_center(grid, cell);
	struct vec at =
		unproject(builder->solids.view,
			  (struct point){ (float)(map_point_x(center) - map_point_x(middle)),
					  (float)(map_point_y(center) - map_point_y(middle)) });

	return town_site(&builder->town, (int)lrintf(at.x), (int)lrintf(at.y));
}

static bool fill_layers(struct builder *builder, struct error *error)
{
	const struct grid *grid = &builder->map->grid;

	for (struct cell cell = { 0, 0 }; cell.row < grid->rows; cell.row++) {
		for (cell.col = 0; cell.col < grid->cols; cell.col++) {
			struct site site = site_of(builder, cell);

			if (!put_ground(builder, cell, site, error))
				return false;
			if (site.anchor &&
			    !put_entry(builder, cell, catalog_find(site.symbol), error))
				return false;
		}
	}
	return true;
}

static bool add_layer(struct map *map, const char *name, struct layer **layer, struct error *error)
{
	*layer = map_add_layer(map, &tile_layer, name, error);
	return *layer;
}

static bool build_town(struct map *map, enum layout layout, struct error *error)
{
	struct builder *builder =
		&(struct builder){ .map = map, .solids.view = layouts[layout].view };

	map->grid = (struct grid){ .layout = layout,
				   .tile = layouts[layout].view->tile,
				   .cols = layouts[layout].cols,
				   .rows = layouts[layout].rows };
	map->background = 0xff000000 | SEA;

	town_lay_out(&builder->town);
	builder->ground_tiles = map_add_tileset(map, "ground", 1, error);

	return builder->ground_tiles && add_entry(builder, catalog_find(HERO_SYMBOL), error) &&
	       add_layer(map, "ground", &builder->ground, error) &&
	       add_layer(map, "bridges", &builder->bridges, error) &&
	       add_layer(map, "actors", &builder->actors, error) && fill_layers(builder, error) &&
	       places_add(map, builder->solids.view, middle_of(&map->grid), error) &&
	       map_finalize(map, error);
}

struct map *demo_create(struct budget *budget, enum layout layout, struct error *error)
{
	struct map *map = map_create(budget, error);

	if (map && !build_town(map, layout, error)) {
		map_destroy(map);
		return NULL;
	}
	return map;
}
