/* An edit first allocates all that it needs, with no visible effect. Then writing cannot fail. */
#include "map/edit.h"

#include "map/blocked_cells.h"
#include "map/layers/kind.h"

struct editor {
	struct map *map;
	struct layer *layer;
	const struct tile_block *block;
	struct edit *edit;

	struct rect changing, filling; /* round the cells that change, and those that get a tile */
	struct rect run;	       /* of damage that has yet to be noted */
	uint64_t run_worth;	       /* the areas that went into it */
};

static uint32_t gid_at(const struct tile_block *block, struct cell cell)
{
	struct rect cells = block->cells;
	uint32_t gid = block->gids[(size_t)(cell.row - cells.y0) * (size_t)rect_width(cells) +
				   (size_t)(cell.col - cells.x0)];

	return gid & ~GID_FLAGS ? gid : 0;
}

static bool check_target(const struct editor *editor, struct error *error)
{
	struct rect cells = editor->block->cells, extent = editor->map->extent;
	const struct layer *layer = editor->layer;

	if (layer->kind != &tile_layer)
		return fail(error, ERROR_PARAMS, "layer \"%.200s\" is of the kind %s, not tile",
			    layer->name, layer->kind->name);
	return rect_contains(extent, cells) ||
	       fail(error, ERROR_PARAMS,
		    "the block from %d,%d to %d,%d goes outside the map, which has %d,%d to %d,%d",
		    cells.x0, cells.y0, cells.x1 - 1, cells.y1 - 1, extent.x0, extent.y0,
		    extent.x1 - 1, extent.y1 - 1);
}

/* Finds the cells that change, and makes their placed tiles. */
static bool survey(struct editor *editor, struct error *error)
{
	struct rect cells = editor->block->cells;
	struct layer *layer = editor->layer;
	struct cells_cursor cursor = cells_cursor(&layer->cells);

	for (struct cell cell = { .row = cells.y0 }; cell.row < cells.y1; cell.row++) {
		for (cell.col = cells.x0; cell.col < cells.x1; cell.col++) {
			uint32_t gid = gid_at(editor->block, cell);
			uint32_t number = cells_get(&cursor, cell);
			struct rect rect = rect_at(cell.col, cell.row, (struct size){ 1, 1 });

			if (gid == (number ? layer->tiles[number]->gid : 0))
				continue;
			editor->changing = rect_hull(editor->changing, rect);
			if (!gid)
				continue;
			editor->filling = rect_hull(editor->filling, rect);
			if (!map_place_tile(editor->map, layer, gid, error)) {
				/* Report this as an error in the request, not in the map. */
				if (error_is_about_file(error))
					error->code = ERROR_PARAMS;
				error_locate(error, "cell %d,%d", cell.col, cell.row);
				return false;
			}
		}
	}
	return true;
}

/* Joins neighbours into a run, if the run is no more to paint than the separate rectangles. */
static void add_damage(struct editor *editor, struct rect rect)
{
	struct rect hull = rect_hull(editor->run, rect),
		    shared = rect_intersection(editor->run, rect);
	bool touches = shared.x0 <= shared.x1 && shared.y0 <= shared.y1;

	if (rect_is_empty(rect))
		return;
	editor->run_worth += rect_area(rect);
	if (touches && rect_area(hull) <= editor->run_worth) {
		editor->run = hull;
		return;
	}
	region_add(&editor->edit->damage, editor->run);
	editor->run = rect;
	editor->run_worth = rect_area(rect);
}

static struct offset foot_of(const struct grid *grid, struct cell cell)
{
	struct map_point center = grid_cell_center(grid, cell);
	struct size box = grid_box(grid);

	return (struct offset){ (int32_t)floor_div(center.x - box.width, 2),
				(int32_t)floor_div(center.y + box.height, 2) };
}

static void write_cell(struct editor *editor, struct cell cell, struct offset shift)
{
	const struct map *map = editor->map;
	struct layer *layer = editor->layer;
	const struct placed_tile *old = layer_tile_at(layer, cell);
	const struct placed_tile *now = hash_get(&layer->tiles_by_gid, gid_at(editor->block, cell));

	if (old == now)
		return;
	cells_set(&layer->cells, cell, now ? now->number : 0);
	edited_cells_note(&layer->edited, cell, !old, !now);
	editor->edit->changed++;

	/* In a far view of a large map, even a small tile is spread over its whole brick. */
	struct rect reach = map->is_large ? grid_brick(&map->grid) : (struct rect){ 0 };
	struct offset foot = foot_of(&map->grid, cell);

	reach = old ? rect_hull(reach, old->reach) : reach;
	reach = now ? rect_hull(reach, now->reach) : reach;
	add_damage(editor, rect_moved(reach, foot.x + shift.x, foot.y + shift.y));
}

static bool has_repeating_image(const struct map *map)
{
	for (size_t i = 0; i < map->layer_count; i++) {
		if (map->layers[i]->repeats_x || map->layers[i]->repeats_y)
			return true;
	}
	return false;
}

static bool apply(struct editor *editor, struct error *error)
{
	struct map *map = editor->map;
	struct layer *layer = editor->layer;
	struct rect cells = editor->changing, drawn_bounds = map->drawn_bounds;
	struct offset shift = layer_whole_shift(layer);
	bool was_large = map->is_large, did_reduce_tiles = map->reduces_tiles;

	if (!cells_reserve(&layer->cells, &map->pool, editor->filling, error) ||
	    !edited_cells_reserve(&layer->edited, &map->pool, cells, error) ||
	    !map_prepare_blocked(map, layer, cells, error) ||
	    !map_finalize_tiles(map, layer, editor->filling, error))
		return false;
	for (struct cell cell = { .row = cells.y0 }; cell.row < cells.y1; cell.row++) {
		for (cell.col = cells.x0; cell.col < cells.x1; cell.col++)
			write_cell(editor, cell, shift);
	}
	region_add(&editor->edit->damage, editor->run);
	map_refresh_blocked(map, cells);
	/* Outside the drawn bounds, mipmaps are approximate. Only a repeating image shows it. */
	editor->edit->alters_mipmaps =
		was_large != map->is_large || did_reduce_tiles != map->reduces_tiles ||
		(!rect_equals(drawn_bounds, map->drawn_bounds) && has_repeating_image(map));
	return true;
}

bool map_set_tiles(struct map *map, struct layer *layer, const struct tile_block *block,
		   struct edit *edit, struct error *error)
{
	struct editor editor = { .map = map, .layer = layer, .block = block, .edit = edit };

	edit->changed = 0;
	edit->alters_mipmaps = false;
	region_clear(&edit->damage);
	if (!check_target(&editor, error) || !survey(&editor, error))
		return false;
	if (rect_is_empty(editor.changing))
		return true;

	bool ok = apply(&editor, error);

	cells_sweep(&layer->cells, &map->pool, editor.changing);
	edited_cells_sweep(&layer->edited, &map->pool, editor.changing);
	return ok;
}
