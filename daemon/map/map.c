#include "map/map.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "map/blocked_cells.h"
#include "protocol/text.h"

#define MAX_LAYERS 4096
#define MAX_TILESETS 4096
#define MAX_WARNINGS 64

struct map *map_create(struct budget *budget, struct error *error)
{
	struct map *map = calloc(1, sizeof(*map));

	if (!map)
		return no_memory(error);
	map->pool.budget = budget;
	return map;
}

void map_destroy(struct map *map)
{
	if (!map)
		return;
	walls_release(map->walls);
	pyramid_release(map_tiles(map));
	pool_clear(&map->pool);
	free(map);
}

bool map_use_tileset(struct map *map, struct tileset *tileset, uint32_t first_gid,
		     struct error *error)
{
	if (map->tileset_count == MAX_TILESETS)
		return fail(error, ERROR_LIMIT, "more than %d tilesets", MAX_TILESETS);

	struct numbering *tilesets = pool_grow(&map->pool, map->tilesets, map->tileset_count + 1,
					       sizeof(*tilesets), error);

	if (!tilesets)
		return false;
	map->tilesets = tilesets;
	tilesets[map->tileset_count++] = (struct numbering){ first_gid, tileset };
	return true;
}

struct tileset *map_add_tileset(struct map *map, const char *name, uint32_t first_gid,
				struct error *error)
{
	struct tileset *tileset = tileset_create(&map->pool, name, error);

	return tileset && map_use_tileset(map, tileset, first_gid, error) ? tileset : NULL;
}

struct tile *numbering_find(struct numbering numbering, struct pool *pool, uint32_t gid,
			    struct error *error)
{
	gid &= ~GID_FLAGS;
	if (!numbering.tileset || gid < numbering.first_gid)
		return fail_null(error, ERROR_INVALID, "gid %u is in no tileset", gid);
	return tileset_tile(numbering.tileset, pool, gid - numbering.first_gid, error);
}

struct numbering map_numbering(const struct map *map, uint32_t gid)
{
	struct numbering owner = { 0 };

	for (size_t i = 0; i < map->tileset_count; i++) {
		uint32_t first = map->tilesets[i].first_gid;

		if (first <= (gid & ~GID_FLAGS) && first >= owner.first_gid)
			owner = map->tilesets[i];
	}
	return owner;
}

struct tile *map_tile(struct map *map, uint32_t gid, struct error *error)
{
	struct numbering owner = map_numbering(map, gid);
	size_t known = owner.tileset ? owner.tileset->tiles.count : 0;
	struct tile *tile = numbering_find(owner, &map->pool, gid, error);

	if (!tile || tile_check_picture(tile, error))
		return tile;
	/* Keep no record of a wrong gid, because clients can ask for any number of them. */
	if (tile->tileset->tiles.count > known) {
		hash_remove(&tile->tileset->tiles, tile->id);
		pool_free(&map->pool, tile);
	}
	error_locate(error, "gid %u", gid & ~GID_FLAGS);
	return NULL;
}

bool map_check_picture(struct map *map, const struct tile *tile, bool is_seen, struct error *error)
{
	if (is_seen)
		return tile_check_picture(tile, error);
	/* A missing file has had its warning. */
	return tile->image || tile->missing || tile->tileset->missing ||
	       map_warn(map, error, "a hidden tile is left out: tileset \"%s\" has no tile %u",
			tile->tileset->name, tile->id);
}

struct layer *map_add_layer(struct map *map, const struct layer_kind *kind, const char *name,
			    struct error *error)
{
	if (map->layer_count == MAX_LAYERS)
		return fail_null(error, ERROR_LIMIT, "more than %d layers", MAX_LAYERS);

	struct layer **layers = pool_grow(&map->pool, map->layers, map->layer_count + 1,
					  sizeof(struct layer *), error);

	if (!layers)
		return NULL;
	map->layers = layers;

	struct layer *layer = pool_alloc(&map->pool, 1, sizeof(*layer), error);

	if (!layer)
		return NULL;
	layers[map->layer_count++] = layer;
	*layer = (struct layer){ .kind = kind,
				 .index = map->layer_count - 1,
				 .visible = true,
				 .opacity = 1,
				 .tint = NO_TINT };
	layer->name = pool_strdup(&map->pool, name, error);
	return layer->name ? layer : NULL;
}

/* A tile stands with its bottom left corner on its cell's foot. */
struct tile_transform map_tile_transform(const struct map *map, const struct layer *layer,
					 const struct tile *tile, uint32_t flags)
{
	struct size size = tile->tileset->fills_cell ? map->grid.tile : tile_size(tile);
	struct vertex shift = layer_shift(layer);
	struct offset whole = layer_whole_shift(layer);

	return (struct tile_transform){
		.flags = flags,
		.hexagonal = map->grid.layout == LAYOUT_HEXAGONAL,
		.tint = layer_tint(layer),
		.y = -size.height,
		.width = size.width,
		.height = size.height,
		.pivot_x = shift.x - whole.x,
		.pivot_y = shift.y - whole.y,
	};
}

static struct tile *find_tile(struct map *map, uint32_t gid, bool is_seen, struct error *error)
{
	if (is_seen)
		return map_tile(map, gid, error);

	struct tile *tile = numbering_find(map_numbering(map, gid), &map->pool, gid, error);

	return tile && map_check_picture(map, tile, false, error) ? tile : NULL;
}

static struct placed_tile *create_placed_tile(struct map *map, const struct layer *layer,
					      uint32_t gid, bool is_seen, struct error *error)
{
	struct tile *tile = find_tile(map, gid, is_seen, error);
	struct placed_tile *placed =
		tile ? pool_alloc(&map->pool, 1, sizeof(*placed), error) : NULL;

	if (!placed)
		return NULL;

	struct tile_transform transform = map_tile_transform(map, layer, tile, gid & GID_FLAGS);

	if (placed_tile_init(placed, &map->pool, tile, &transform, error))
		return placed;
	pool_free(&map->pool, (void *)placed->frames);
	pool_free(&map->pool, placed);
	return NULL;
}

static const struct placed_tile *place_tile(struct map *map, struct layer *layer, uint32_t gid,
					    bool is_seen, struct error *error)
{
	struct placed_tile *placed = hash_get(&layer->tiles_by_gid, gid);

	if (placed)
		return placed;

	struct placed_tile **tiles =
		pool_grow(&map->pool, layer->tiles, (size_t)layer->tile_count + 2,
			  sizeof(struct placed_tile *), error);

	if (!tiles)
		return NULL;
	layer->tiles = tiles;
	placed = create_placed_tile(map, layer, gid, is_seen, error);
	if (!placed || !hash_put(&layer->tiles_by_gid, &map->pool, gid, placed, error))
		return NULL;
	placed->gid = gid;
	placed->number = ++layer->tile_count;
	tiles[placed->number] = placed;
	layer->reach = rect_hull(layer->reach, placed->reach);
	layer->animated |= placed->frames != NULL;
	return placed;
}

const struct placed_tile *map_place_tile(struct map *map, struct layer *layer, uint32_t gid,
					 struct error *error)
{
	return place_tile(map, layer, gid, true, error);
}

/* A tile's flipped forms get slots far from its own, and so from those of its sheet neighbours. */
static struct recent_tile *recent_slot(struct map *map, uint32_t gid)
{
	return &map->recent.slots[(gid ^ gid >> 19) % LENGTH(map->recent.slots)];
}

static bool recall(struct map *map, struct layer *layer, uint32_t gid, struct error *error)
{
	const struct placed_tile *placed = NULL;

	if (gid & ~GID_FLAGS) {
		placed = place_tile(map, layer, gid, layer_alpha(layer) > 0, error);
		if (!placed)
			return false;
	}
	*recent_slot(map, gid) = (struct recent_tile){ gid, placed ? placed->number : 0 };
	return true;
}

/* The cells are all in one chunk. */
static bool put_in_chunk(struct map *map, struct layer *layer, struct cell first,
			 const uint32_t *gids, size_t count, struct error *error)
{
	uint32_t *numbers = cells_open(&layer->cells, &map->pool, first, error);

	if (!numbers)
		return false;
	for (size_t i = 0; i < count; i++) {
		const struct recent_tile *slot = recent_slot(map, gids[i]);

		if (slot->gid != gids[i] && !recall(map, layer, gids[i], error)) {
			error_locate(error, "cell %d,%d", first.col + (int32_t)i, first.row);
			return false;
		}
		if (slot->number)
			numbers[i] = slot->number;
	}
	return true;
}

bool map_put_tiles(struct map *map, struct layer *layer, struct cell first, const uint32_t *gids,
		   size_t count, struct error *error)
{
	struct rect filled = { INT32_MAX, first.row, 0, first.row + 1 };

	if (map->recent.layer != layer) {
		memset(map->recent.slots, 0, sizeof(map->recent.slots));
		map->recent.layer = layer;
	}
	while (count > 0 && !(gids[count - 1] & ~GID_FLAGS))
		count--;
	for (size_t done = 0, part; done < count; done += part) {
		while (!(gids[done] & ~GID_FLAGS))
			done++;

		struct cell cell = { first.col + (int32_t)done, first.row };

		part = MIN(count - done, (size_t)(CHUNK_SIDE - (cell.col & (CHUNK_SIDE - 1))));
		if (!put_in_chunk(map, layer, cell, gids + done, part, error))
			return false;
		filled.x0 = MIN(filled.x0, cell.col);
		filled.x1 = cell.col + (int32_t)part;
	}
	if (count > 0)
		layer->filled = rect_hull(layer->filled, filled);
	return true;
}

bool map_warn(struct map *map, struct error *error, const char *format, ...)
{
	char text[512] = "there are more warnings than these";
	va_list args;

	if (map->warning_count < MAX_WARNINGS) {
		va_start(args, format);
		vsnprintf(text, sizeof(text), format, args);
		va_end(args);
		text_make_printable(text);
	}
	for (size_t i = 0; i < map->warning_count; i++) {
		if (strcmp(map->warnings[i], text) == 0)
			return true;
	}

	const char **warnings =
		pool_grow(&map->pool, map->warnings, map->warning_count + 1, sizeof(char *), error);

	if (!warnings)
		return false;
	map->warnings = warnings;
	warnings[map->warning_count] = pool_strdup(&map->pool, text, error);
	return warnings[map->warning_count++] != NULL;
}

const struct layer *map_layer_like(const struct map *map, const struct layer *other)
{
	if (other && other->index < map->layer_count && map->layers[other->index] == other)
		return other;
	for (size_t i = 0; other && !map_tiles(map) && i < map->layer_count; i++) {
		if (map->layers[i]->kind != &group_layer &&
		    strcmp(map->layers[i]->name, other->name) == 0)
			return map->layers[i];
	}
	return NULL;
}
