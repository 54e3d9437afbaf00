#include "map/layers/paint.h"

#include "map/occlusion.h"

/* How many of the layers above a tile are asked whether they hide it. */
#define MAX_COVERS 4
/* An approximation samples each pixel this many times a side. */
#define SAMPLES 4

struct exact_paint {
	struct layer_paint paint; /* with the standing sprites that are still to be painted */
	uint8_t alpha;
	bool upward; /* the layer's lines come from the bottom of the map */
	int cover_count;
	struct cover {
		const struct layer *layer;
		struct cells_cursor cursor;
	} covers[MAX_COVERS];
};

/* The layers above this one that are solid, and whose cells lie exactly on its own. */
static void find_covers(struct exact_paint *exact)
{
	const struct map *map = exact->paint.map;
	size_t index = exact->paint.layer->index;
	struct offset shift = layer_whole_shift(map->layers[index]);

	for (size_t i = index + 1; i < MIN(map->layer_count, index + 16); i++) {
		const struct layer *layer = map->layers[i];

		if (exact->cover_count == MAX_COVERS || !layer_can_cover(layer))
			continue;

		struct offset other = layer_whole_shift(layer);

		if (other.x == shift.x && other.y == shift.y)
			exact->covers[exact->cover_count++] =
				(struct cover){ layer, cells_cursor(&layer->cells) };
	}
}

static bool is_hidden(struct exact_paint *exact, struct cell cell)
{
	for (struct cover *cover = exact->covers; cover < exact->covers + exact->cover_count;
	     cover++) {
		uint32_t number = cells_get(&cover->cursor, cell);

		if (number && cover->layer->tiles[number]->covers_cell)
			return true;
	}
	return false;
}

/* Those that come before a tile of this depth. */
static void paint_standing_before(struct exact_paint *exact, int64_t depth)
{
	struct layer_paint *paint = &exact->paint;

	while (paint->standing != paint->standing_end &&
	       (exact->upward ? paint->standing_end[-1].depth > depth
			      : paint->standing->depth < depth)) {
		const struct standing_sprite *next =
			exact->upward ? --paint->standing_end : paint->standing++;

		canvas_draw_sprite(paint->canvas, next->picture, next->foot, exact->alpha);
	}
}

static void paint_tile(void *data, const struct tile_visit *found)
{
	const struct placed_tile *placed = found->placed;
	struct exact_paint *exact = data;

	if (exact->paint.standing != exact->paint.standing_end)
		paint_standing_before(exact, found->depth);
	if (placed->keeps_to_cell && is_hidden(exact, found->cell))
		return;
	canvas_draw_sprite(exact->paint.canvas, placed_tile_sprite(placed, exact->paint.time),
			   found->foot, (uint8_t)pixel_scale(exact->alpha, placed->alpha));
}

static void paint_exactly(const struct layer_paint *paint)
{
	const struct layer *layer = paint->layer;
	const struct grid *grid = &paint->map->grid;
	struct exact_paint exact = { *paint, layer_alpha(layer),
				     .upward = layer->kind == &tile_layer && grid->upward &&
					       grid->layout == LAYOUT_ORTHOGONAL };

	find_covers(&exact);
	layer->kind->visit(paint->map, layer, paint->canvas->rect, paint_tile, &exact);
	paint_standing_before(&exact, exact.upward ? INT64_MIN : INT64_MAX);
}

enum paint_status paint_placed_tiles(const struct layer_paint *paint,
				     void (*approximate)(struct approximation *to,
							 struct rect rect))
{
	if (paint->level == 0) {
		paint_exactly(paint);
		return PAINT_DONE;
	}

	struct approximation apart = { paint, band_for(paint->scratch, paint->canvas->rect),
				       false };

	approximate(&apart, rect_scaled(paint->canvas->rect, 1 << paint->level));
	if (apart.is_used)
		canvas_draw_canvas(paint->canvas, &apart.canvas, (struct offset){ 0, 0 },
				   layer_alpha(paint->layer));
	return PAINT_DONE;
}

void approximation_use(struct approximation *approximation)
{
	if (!approximation->is_used)
		canvas_fill(&approximation->canvas, approximation->canvas.rect, 0);
	approximation->is_used = true;
}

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

void approximation_add(struct approximation *approximation, const struct placed_tile *placed,
		       struct offset foot, struct size period)
{
	struct rect box = rect_moved(placed->still.box, foot.x, foot.y),
		    cut = approximation->canvas.rect;
	int32_t level = approximation->paint->level, side = 1 << level;

	approximation_use(approximation);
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
			uint32_t *pixel = canvas_at(&approximation->canvas, x, y);

			*pixel = pixel_over(pixel_scale(mean, placed->alpha), *pixel);
		}
	}
}
