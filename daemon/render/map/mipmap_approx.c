#include "render/map/mipmap_approx.h"

#include "map/layer_iter.h"

/* Objects and images are sampled this many times a side of each pixel. */
#define SAMPLES 4

struct sketch {
	const struct canvas *canvas;
	int level;
	bool is_used; /* by this layer; until then the canvas holds anything */
};

static void use(struct sketch *sketch)
{
	if (!sketch->is_used)
		canvas_fill(sketch->canvas, sketch->canvas->rect, 0);
	sketch->is_used = true;
}

static struct rect map_rect(const struct sketch *sketch)
{
	struct rect rect = sketch->canvas->rect;
	int32_t side = 1 << sketch->level;

	return (struct rect){ rect.x0 * side, rect.y0 * side, rect.x1 * side, rect.y1 * side };
}

/* The first pixel whose centre is at or past that map coordinate. */
static int32_t first_pixel(const struct sketch *sketch, int32_t at)
{
	return (at + (1 << (sketch->level - 1)) - 1) >> sketch->level;
}

/* `brick` has the sides of a cell, from its foot, and the canvas's rows that the line fills. */
static void sketch_line(struct sketch *sketch, const struct layer *layer, struct grid_line line,
			struct rect brick)
{
	/* Copies, which a store to a pixel cannot be taken to change. */
	const struct canvas canvas = *sketch->canvas;
	const struct sketch own = { .level = sketch->level };
	struct cells_cursor cursor = cells_cursor(&layer->cells);

	use(sketch);
	for (; line.count > 0; grid_line_step(&line)) {
		uint32_t number = cells_get(&cursor, line.cell);

		if (!number)
			continue;

		uint32_t mean = layer->tiles[number]->mean;
		int32_t x0 = MAX(first_pixel(&own, line.foot.x + brick.x0), canvas.rect.x0);
		int32_t x1 = MIN(first_pixel(&own, line.foot.x + brick.x1), canvas.rect.x1);

		for (int32_t y = brick.y0; y < brick.y1; y++) {
			uint32_t *row = canvas_at(&canvas, canvas.rect.x0, y);

			for (int32_t x = x0; x < x1; x++)
				row[x - canvas.rect.x0] = mean;
		}
	}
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

/* Whatever their shape, cells tile the plane as bricks: a line high, and a step in it wide. */
static void sketch_tiles(struct sketch *sketch, const struct map *map, const struct layer *layer)
{
	const struct canvas *canvas = sketch->canvas;
	struct offset shift = layer_whole_shift(layer);
	struct rect brick = grid_brick(&map->grid);
	struct rect area = rect_moved(map_rect(sketch), -shift.x, -shift.y);
	struct grid_walk walk = grid_walk_start(
		&map->grid, rect_intersection(feet_reaching(area, brick), layer->feet));
	struct grid_line line;

	brick = rect_moved(brick, shift.x, shift.y);
	while (grid_walk_next(&walk, &line)) {
		int32_t y0 = MAX(first_pixel(sketch, line.foot.y + brick.y0), canvas->rect.y0);
		int32_t y1 = MIN(first_pixel(sketch, line.foot.y + brick.y1), canvas->rect.y1);

		if (y0 < y1 && may_meet(&line, map->extent))
			sketch_line(sketch, layer, line,
				    (struct rect){ brick.x0, y0, brick.x1, y1 });
	}
}

/* A side of `period` that is not 0 makes the figure repeat. */
static uint32_t mean_of(const struct placed_sprite *picture, struct offset corner, int32_t side,
			struct size period)
{
	uint32_t even = 0, odd = 0, pixel;

	for (int i = 0; i < SAMPLES * SAMPLES; i++) {
		int32_t x = corner.x + (2 * (i % SAMPLES) + 1) * side / (2 * SAMPLES);
		int32_t y = corner.y + (2 * (i / SAMPLES) + 1) * side / (2 * SAMPLES);

		x = period.width ? floor_mod(x, period.width) : x;
		y = period.height ? floor_mod(y, period.height) : y;
		if (!rect_holds(picture->box, x, y))
			continue;
		placed_sprite_sample(picture, x, y, 1, &pixel);
		even += pixel & 0xff00ff;
		odd += pixel >> 8 & 0xff00ff;
	}
	return (even / (SAMPLES * SAMPLES) & 0xff00ff) | (odd / (SAMPLES * SAMPLES) & 0xff00ff)
								 << 8;
}

static void sketch_stamp(struct sketch *sketch, const struct placed_tile *placed,
			 struct offset foot, struct size period)
{
	struct rect box = rect_moved(placed->still.box, foot.x, foot.y), cut = sketch->canvas->rect;
	int32_t level = sketch->level, side = 1 << level;

	use(sketch);
	if (!period.width)
		cut = rect_intersection(cut, (struct rect){ box.x0 >> level, cut.y0,
							    (box.x1 >> level) + 1, cut.y1 });
	if (!period.height)
		cut = rect_intersection(cut, (struct rect){ cut.x0, box.y0 >> level, cut.x1,
							    (box.y1 >> level) + 1 });
	for (int32_t y = cut.y0; y < cut.y1; y++) {
		for (int32_t x = cut.x0; x < cut.x1; x++) {
			struct offset corner = { x * side - foot.x, y * side - foot.y };
			uint32_t mean = mean_of(&placed->still, corner, side, period);
			uint32_t *pixel = canvas_at(sketch->canvas, x, y);

			*pixel = pixel_over(pixel_scale(mean, placed->alpha), *pixel);
		}
	}
}

static void sketch_object(void *sketch, const struct tile_visit *found)
{
	sketch_stamp(sketch, found->placed, found->foot, (struct size){ 0, 0 });
}

static void sketch_layer(struct sketch *sketch, const struct map *map, const struct layer *layer)
{
	const struct sprite *image = layer->picture.still.sprite;
	struct rect drawn = rect_intersection(map_rect(sketch), map->drawn_bounds);

	if (image)
		sketch_stamp(sketch, &layer->picture, layer_whole_shift(layer),
			     (struct size){ layer->repeats_x ? image->size.width : 0,
					    layer->repeats_y ? image->size.height : 0 });
	else if (layer->kind == LAYER_TILE)
		sketch_tiles(sketch, map, layer);
	else if (!rect_is_empty(drawn))
		layer_visit(map, layer, drawn, sketch_object, sketch);
}

static void sketch_layers(const struct scene *scene, const struct canvas *canvas, int level,
			  struct band_store *scratch, bool only_images)
{
	const struct map *map = scene->map;
	struct canvas sheet = band_for(scratch, canvas->rect);

	canvas_fill(canvas, canvas->rect, scene_background(scene));
	for (size_t i = 0; i < map->layer_count; i++) {
		struct sketch sketch = { &sheet, level, false };
		uint8_t alpha = layer_alpha(map->layers[i]);

		if (alpha == 0 || map->layers[i]->kind == LAYER_GROUP ||
		    (only_images && map->layers[i]->kind != LAYER_IMAGE))
			continue;
		sketch_layer(&sketch, map, map->layers[i]);
		if (sketch.is_used)
			canvas_draw_canvas(canvas, &sheet, (struct offset){ 0, 0 }, alpha);
	}
}

void sketch_scene(const struct scene *scene, const struct canvas *canvas, int level,
		  struct band_store *scratch)
{
	sketch_layers(scene, canvas, level, scratch, false);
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

/*
 * `area` is without the layer's shift. It goes through the chunks that the layer has, or those that
 * the area could have, whichever are fewer.
 */
static bool may_have_tiles(const struct grid *grid, const struct layer *layer, struct rect area)
{
	const struct hash_table *chunks = &layer->cells.chunks;
	struct rect feet = rect_intersection(
		feet_reaching(area, rect_hull(layer->reach, grid_brick(grid))), layer->feet);
	struct rect cells = rect_intersection(cells_round(grid, feet), layer->filled);

	if (rect_is_empty(cells))
		return false;
	if (rect_area(cells) / ((uint64_t)CHUNK_SIDE * CHUNK_SIDE) > chunks->capacity) {
		for (size_t i = 0; i < chunks->capacity; i++) {
			if (chunks->slots[i].value && chunk_meets(grid, chunks->slots[i].key, feet))
				return true;
		}
		return false;
	}
	for (int32_t row = cells.y0 & -CHUNK_SIDE; row < cells.y1; row += CHUNK_SIDE) {
		for (int32_t col = cells.x0 & -CHUNK_SIDE; col < cells.x1; col += CHUNK_SIDE) {
			uint64_t key = chunk_key((struct cell){ col, row });

			if (hash_table_get(chunks, key) && chunk_meets(grid, key, feet))
				return true;
		}
	}
	return false;
}

static bool may_draw(const struct map *map, const struct layer *layer, struct rect rect)
{
	struct offset shift = layer_whole_shift(layer);
	struct rect area = rect_moved(rect, -shift.x, -shift.y);

	for (size_t i = object_index_search(&layer->objects, rect); i-- > 0;) {
		if (layer->objects.found[i]->placed)
			return true;
	}
	return rect_overlaps(layer->picture.reach, area) || may_have_tiles(&map->grid, layer, area);
}

bool sketch_if_bare(const struct scene *scene, const struct canvas *canvas, int level,
		    struct band_store *scratch)
{
	const struct map *map = scene->map;
	struct rect rect = map_rect(&(struct sketch){ canvas, level, false });

	for (size_t i = 0; i < map->layer_count; i++) {
		if (layer_alpha(map->layers[i]) > 0 && may_draw(map, map->layers[i], rect))
			return false;
	}
	sketch_layers(scene, canvas, level, scratch, true);
	return true;
}
