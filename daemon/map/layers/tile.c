/* A layer of cells, each of which may have a tile. */
#include <string.h>

#include "map/layers/paint.h"

static void tile_visit(const struct map *map, const struct layer *layer, struct rect rect,
		       tile_visitor *visit, void *data)
{
	struct offset shift = layer_whole_shift(layer);
	struct rect area = rect_moved(rect, -shift.x, -shift.y);
	struct rect feet = feet_reaching(area, layer->reach);
	struct grid_walk walk = grid_walk_start(&map->grid, rect_intersection(feet, layer->feet));
	struct cells_cursor cursor = cells_cursor(&layer->cells);
	struct grid_line line;

	while (grid_walk_next(&walk, &line)) {
		for (; line.count > 0; grid_line_step(&line)) {
			uint32_t number = cells_get(&cursor, line.cell);
			struct offset foot = { line.foot.x + shift.x, line.foot.y + shift.y };

			if (number)
				visit_if_within(rect,
						&(struct tile_visit){ layer->tiles[number], foot,
								      line.cell, foot.y },
						visit, data);
		}
	}
}

/* The first pixel of that level whose centre is at or past that map coordinate. */
static int32_t first_pixel(int level, int32_t at)
{
	return (at + (1 << (level - 1)) - 1) >> level;
}

/* It has no branch, since whether a cell is empty cannot be foreseen. The layer has some tile. */
static inline uint32_t mean_of(struct placed_tile *const *tiles, uint32_t number)
{
	return tiles[number + !number]->mean & -(uint32_t)(number != 0);
}

/* For cells in a row that are a pixel each, from that column of the canvas on. */
static void approximate_row(uint32_t *row, int32_t width, int32_t x, const struct layer *layer,
			    struct grid_line line)
{
	struct placed_tile *const *tiles = layer->tiles;
	int32_t end = MIN(x + line.count, width);

	line.cell.col += MAX(-x, 0);
	for (x = MAX(x, 0); x < end;) {
		const uint32_t *chunk = hash_get(&layer->cells.chunks, chunk_key(line.cell));
		int32_t count = MIN(CHUNK_SIDE - (line.cell.col & (CHUNK_SIDE - 1)), end - x);

		if (chunk) {
			const uint32_t *numbers = &chunk[chunk_index(line.cell)];

			/* The next row's, which no processor foresees from chunk to chunk. */
			__builtin_prefetch(numbers + CHUNK_SIDE);
			__builtin_prefetch(numbers + CHUNK_SIDE + CHUNK_SIDE / 2);
			for (int32_t i = 0; i < count; i++)
				row[x + i] = mean_of(tiles, numbers[i]);
		}
		x += count;
		line.cell.col += count;
	}
}

/* `brick` has the sides of a cell, from its foot, and the canvas's rows that the line fills. */
static void approximate_line(struct approximation *to, struct grid_line line, struct rect brick)
{
	/* Copies, so that the compiler need not read them again after each store to a pixel. */
	const struct canvas canvas = to->canvas;
	const struct layer *layer = to->paint->layer;
	struct placed_tile *const *tiles = layer->tiles;
	int level = to->paint->level;
	struct cells_cursor cursor = cells_cursor(&layer->cells);
	uint32_t *row = canvas_at(&canvas, canvas.rect.x0, brick.y0);
	int32_t width = rect_width(canvas.rect);

	approximation_use(to);
	if (line.foot_step == 1 << level && line.cell_step.col == 1 && line.cell_step.row == 0) {
		approximate_row(row, width,
				first_pixel(level, line.foot.x + brick.x0) - canvas.rect.x0, layer,
				line);
	} else {
		for (; line.count > 0; grid_line_step(&line)) {
			uint32_t mean = mean_of(tiles, cells_get(&cursor, line.cell));
			int32_t x0 =
				MAX(first_pixel(level, line.foot.x + brick.x0) - canvas.rect.x0, 0);
			int32_t x1 = MIN(
				first_pixel(level, line.foot.x + brick.x1) - canvas.rect.x0, width);

			for (int32_t x = x0; x < x1; x++)
				row[x] = mean;
		}
	}
	for (int32_t y = brick.y0 + 1; y < brick.y1; y++)
		memcpy(canvas_at(&canvas, canvas.rect.x0, y), row, (size_t)width * sizeof(*row));
}

/* Half of the rectangle round a diamond map is outside it. */
static bool may_meet(const struct grid_line *line, struct rect cells)
{
	struct cell first = line->cell;
	struct cell last = { first.col + (line->count - 1) * line->cell_step.col,
			     first.row + (line->count - 1) * line->cell_step.row };
	struct rect hull = { MIN(first.col, last.col), MIN(first.row, last.row),
			     MAX(first.col, last.col) + 1, MAX(first.row, last.row) + 1 };

	return rect_overlaps(hull, cells);
}

/* Each tile is its mean colour, on its cell's brick: a line high, and a step in that line wide. */
static void approximate(struct approximation *to, struct rect rect)
{
	const struct map *map = to->paint->map;
	const struct layer *layer = to->paint->layer;
	const struct canvas *canvas = &to->canvas;
	struct offset shift = layer_whole_shift(layer);
	struct rect brick = grid_brick(&map->grid);
	struct rect area = rect_moved(rect, -shift.x, -shift.y);
	struct grid_walk walk = grid_walk_start(
		&map->grid, rect_intersection(feet_reaching(area, brick), layer->feet));
	struct grid_line line;

	brick = rect_moved(brick, shift.x, shift.y);
	while (layer->tile_count > 0 && grid_walk_next(&walk, &line)) {
		int32_t y0 =
			MAX(first_pixel(to->paint->level, line.foot.y + brick.y0), canvas->rect.y0);
		int32_t y1 =
			MIN(first_pixel(to->paint->level, line.foot.y + brick.y1), canvas->rect.y1);

		if (y0 < y1 && may_meet(&line, map->extent))
			approximate_line(to, line, (struct rect){ brick.x0, y0, brick.x1, y1 });
	}
}

static enum paint_status tile_paint(const struct layer_paint *paint)
{
	return paint_placed_tiles(paint, approximate);
}

static struct rect tile_bounds(const struct layer *layer)
{
	struct offset shift = layer_whole_shift(layer);
	struct rect feet = rect_moved(layer->feet, shift.x, shift.y), reach = layer->reach;

	if (rect_is_empty(feet))
		return feet;
	return (struct rect){ feet.x0 + reach.x0, feet.y0 + reach.y0, feet.x1 + reach.x1,
			      feet.y1 + reach.y1 };
}

/* Round the cells whose feet are in the rectangle, with a margin for staggered edges. */
static struct rect cells_round(const struct grid *grid, struct rect feet)
{
	const int32_t margin = 3;
	const struct size square = { 2 * margin + 1, 2 * margin + 1 };
	struct rect cells = { 0 };

	for (int corner = 0; corner < 4 && !rect_is_empty(feet); corner++) {
		struct cell cell =
			grid_cell_at(grid, map_point_from(corner & 1 ? feet.x1 : feet.x0,
							  corner & 2 ? feet.y1 : feet.y0));

		cells = rect_hull(cells, rect_at(cell.col - margin, cell.row - margin, square));
	}
	return cells;
}

static bool chunk_meets(const struct grid *grid, uint64_t key, struct rect feet)
{
	struct rect bounds;

	feet.y0--; /* a foot is just below its box */
	return !grid_bounds(grid, chunk_cells(key), &bounds) || rect_overlaps(bounds, feet);
}

/* It tries the layer's chunks, or those that the rectangle could have, whichever are fewer. */
static enum layer_content tile_content(const struct map *map, const struct layer *layer,
				       struct rect rect)
{
	const struct grid *grid = &map->grid;
	struct offset shift = layer_whole_shift(layer);
	struct rect area = rect_moved(rect, -shift.x, -shift.y);
	const struct hash_table *chunks = &layer->cells.chunks;
	struct rect feet = rect_intersection(
		feet_reaching(area, rect_hull(layer->reach, grid_brick(grid))), layer->feet);
	struct rect cells = rect_intersection(cells_round(grid, feet), layer->filled);

	if (rect_is_empty(cells))
		return CONTENT_NONE;
	if (rect_area(cells) / ((uint64_t)CHUNK_SIDE * CHUNK_SIDE) > chunks->capacity) {
		for (size_t i = 0; i < chunks->capacity; i++) {
			if (chunks->slots[i].value && chunk_meets(grid, chunks->slots[i].key, feet))
				return CONTENT_DETAIL;
		}
		return CONTENT_NONE;
	}
	for (int32_t row = cells.y0 & -CHUNK_SIDE; row < cells.y1; row += CHUNK_SIDE) {
		for (int32_t col = cells.x0 & -CHUNK_SIDE; col < cells.x1; col += CHUNK_SIDE) {
			uint64_t key = chunk_key((struct cell){ col, row });

			if (hash_get(chunks, key) && chunk_meets(grid, key, feet))
				return CONTENT_DETAIL;
		}
	}
	return CONTENT_NONE;
}

/* It goes by the cell, so that the tile that a sprite is on never covers it. */
static int32_t tile_depth(const struct map *map, const struct standing_sprite *sprite,
			  struct vertex at)
{
	const struct grid *grid = &map->grid;
	struct map_point center = grid_cell_center(grid, cell_under(grid, at));

	return (int32_t)floor_div(center.y + grid_box(grid).height, 2) +
	       layer_whole_shift(sprite->layer).y;
}

LAYER_KIND(tile);
