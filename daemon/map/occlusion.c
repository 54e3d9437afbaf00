#include "map/occlusion.h"

/* The pixels of one row of a cell, from its foot. */
struct span {
	int32_t x0, x1;
};

static bool is_in_cell(const struct grid *grid, struct offset pixel)
{
	struct cell cell = grid_cell_at(
		grid, (struct map_point){ 2 * (int64_t)pixel.x + 1, 2 * (int64_t)pixel.y + 1, 2 });

	return cell.col == 0 && cell.row == 0;
}

/* Every shape is convex, and holds the middle of each row that it has any of. */
static void trace_cell(const struct grid *grid, struct span *spans)
{
	struct size box = grid_box(grid);
	struct map_point center = grid_cell_center(grid, (struct cell){ 0, 0 });
	int32_t left = (int32_t)(center.x - box.width) / 2,
		top = (int32_t)(center.y - box.height) / 2;
	struct span span = { box.width / 2, box.width / 2 };

	for (int32_t y = 0; y < box.height; y++) {
		while (span.x0 < box.width / 2 &&
		       !is_in_cell(grid, (struct offset){ left + span.x0, top + y }))
			span.x0++;
		while (is_in_cell(grid, (struct offset){ left + span.x0 - 1, top + y }))
			span.x0--;
		while (span.x1 > box.width / 2 &&
		       !is_in_cell(grid, (struct offset){ left + span.x1 - 1, top + y }))
			span.x1--;
		while (is_in_cell(grid, (struct offset){ left + span.x1, top + y }))
			span.x1++;
		spans[y] = span;
	}
}

static const uint32_t *row_of(const struct placed_sprite *picture, int32_t y)
{
	return &picture->sprite->pixels[(size_t)(y - picture->box.y0) * picture->sprite->stride];
}

static bool sprite_covers(const struct placed_sprite *picture, const struct span *spans,
			  int32_t height)
{
	for (int32_t y = -height; y < 0; y++) {
		struct span span = spans[y + height];
		uint32_t common = UINT32_MAX;

		if (span.x0 == span.x1)
			continue;
		if (!rect_contains(picture->box, (struct rect){ span.x0, y, span.x1, y + 1 }))
			return false;
		for (int32_t x = span.x0; !picture->sprite->opaque && x < span.x1; x++)
			common &= row_of(picture, y)[x - picture->box.x0];
		if (common >> 24 != 255)
			return false;
	}
	return true;
}

static bool sprite_keeps_within(const struct placed_sprite *picture, const struct span *spans,
				int32_t height)
{
	const struct sprite *sprite = picture->sprite;
	struct rect box = picture->box;

	if (box.y0 < -height || box.y1 > 0)
		return false;
	for (int32_t y = 0; y < rect_height(box); y++) {
		uint32_t first = sprite->row_runs[y], end = sprite->row_runs[y + 1];
		struct span span = spans[box.y0 + y + height];

		if (first < end && (box.x0 + sprite->runs[first].start < span.x0 ||
				    box.x0 + sprite->runs[end - 1].end > span.x1))
			return false;
	}
	return true;
}

static void classify(struct placed_tile *placed, const struct span *spans, int32_t height)
{
	const struct placed_sprite *sprites = placed->frames ? placed->frames : &placed->still;
	uint32_t count = placed->frames ? placed->tile->animation.count : 1;

	placed->covers_cell = placed->keeps_to_cell = true;
	for (const struct placed_sprite *picture = sprites; picture < sprites + count; picture++) {
		placed->covers_cell &= !picture->warp && sprite_covers(picture, spans, height);
		placed->keeps_to_cell &=
			!picture->warp && sprite_keeps_within(picture, spans, height);
	}
}

bool layer_find_covers(struct map *map, struct layer *layer, struct error *error)
{
	struct size box = grid_box(&map->grid);

	/* With boxes at half pixels, not all cells have the same pixels. */
	if (map->grid.layout != LAYOUT_ORTHOGONAL && (box.width % 2 || box.height % 2))
		return true;

	struct span *spans = pool_alloc(&map->pool, (size_t)box.height, sizeof(*spans), error);

	if (!spans)
		return false;
	trace_cell(&map->grid, spans);
	for (uint32_t number = layer->finalized_count + 1; number <= layer->tile_count; number++) {
		classify(layer->tiles[number], spans, box.height);
		layer->has_covers |= layer->tiles[number]->covers_cell;
	}
	pool_free(&map->pool, spans);
	return true;
}

bool layer_covers(const struct map *map, const struct layer *layer, struct rect rect)
{
	struct offset shift = layer_whole_shift(layer);
	struct size box = grid_box(&map->grid);
	struct rect area = rect_moved(rect, -shift.x, -shift.y);
	struct rect feet = feet_reaching(area, rect_at(0, -box.height, box));
	struct grid_walk walk = grid_walk_start(&map->grid, feet);
	struct cells_cursor cursor = cells_cursor(&layer->cells);
	struct grid_line line;

	while (grid_walk_next(&walk, &line)) {
		for (; line.count > 0; grid_line_step(&line)) {
			uint32_t number = cells_get(&cursor, line.cell);

			if (!number || !layer->tiles[number]->covers_cell)
				return false;
		}
	}
	return true;
}
