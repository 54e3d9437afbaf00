#include "render/map/reduced_tiles.h"

#include "render/map/scale.h"

#define MEMORY ((size_t)2 << 20)
/* A tile that is reduced to more pixels than this is not kept. */
#define LARGEST_KEPT (64 * 64)
/* So much is reduced at once. At the last level, it comes from a whole band. */
#define PIECE_WIDTH 32
#define PIECE_HEIGHT 16
#define GROUP 4 /* canvas_reduce() makes so many pixels in a row */
/* Rounding can leave this of a pixel that several tiles cover between them. */
#define NEARLY_OPAQUE 252

/* It depends on where in a reduced pixel the tile's foot is. */
struct reduced_tile {
	const struct placed_tile *placed;
	bool is_opaque;
	struct canvas canvas; /* from the pixel that holds the foot */
	uint32_t pixels[];
};

struct layer_reduction {
	struct reduced_tiles *tiles;
	struct paint_context *context;
	int level;
	struct canvas canvas;
	bool is_used; /* until then the canvas holds anything */
};

void reduced_tiles_init(struct reduced_tiles *tiles)
{
	tiles->budget.limit = MEMORY;
	tiles->pool.budget = &tiles->budget;
}

void reduced_tiles_clear(struct reduced_tiles *tiles)
{
	pool_clear(&tiles->pool);
	tiles->by_key = (struct hash_table){ 0 };
}

static uint32_t made_opaque(uint32_t pixel)
{
	uint32_t alpha = pixel >> 24, result = 0;

	for (int shift = 0; shift < 32; shift += 8)
		result |= (pixel >> shift & 255) * 255 / alpha << shift;
	return result;
}

/*
 * Two tiles that each have a part of a pixel are taken to have different parts, as neighbours do.
 * Blending one over the other would let the background through at every edge.
 */
static inline uint32_t pixel_beside(uint32_t above, uint32_t below)
{
	uint32_t room = 255 - (above >> 24), alpha = below >> 24;
	uint32_t sum = above + (alpha <= room ? below : pixel_scale(below, room * 255 / alpha));

	return above && below && sum >> 24 >= NEARLY_OPAQUE && sum >> 24 < 255 ? made_opaque(sum)
									       : sum;
}

static void draw(const struct canvas *to, const struct canvas *from, struct offset shift,
		 bool is_opaque)
{
	struct rect cut = rect_intersection(rect_moved(from->rect, shift.x, shift.y), to->rect);

	if (rect_is_empty(cut))
		return;

	const uint32_t *above = canvas_at(from, cut.x0 - shift.x, cut.y0 - shift.y);
	uint32_t *row = canvas_at(to, cut.x0, cut.y0);
	size_t width = (size_t)rect_width(cut), to_stride = to->stride, from_stride = from->stride;

	if (is_opaque) {
		to->kernels->copy(&(struct block){ (uint8_t *)row, (const uint8_t *)above,
						   4 * to_stride, 4 * from_stride,
						   4 * (int32_t)width, rect_height(cut) });
		return;
	}
	for (int32_t y = cut.y0; y < cut.y1; y++, row += to_stride, above += from_stride) {
		for (size_t x = 0; x < width; x++)
			row[x] = above[x] >> 24 == 255 ? above[x] : pixel_beside(above[x], row[x]);
	}
}

/* Draws that rectangle of the reduced tile. */
static void reduce(const struct layer_reduction *layer, const struct placed_tile *placed,
		   struct offset foot, struct rect rect, const struct canvas *to)
{
	uint32_t pixels[PIECE_WIDTH * PIECE_HEIGHT], finer[4 * PIECE_WIDTH * PIECE_HEIGHT];

	for (int32_t y = rect.y0; y < rect.y1; y += PIECE_HEIGHT) {
		for (int32_t x = rect.x0; x < rect.x1; x += PIECE_WIDTH) {
			struct rect part = { x, y,
					     x + MIN(roundup(rect.x1 - x, GROUP), PIECE_WIDTH),
					     MIN(y + PIECE_HEIGHT, rect.y1) };
			struct canvas whole = band_for(&layer->context->unreduced,
						       rect_scaled(part, 1 << layer->level));
			struct canvas piece = { part, pixels, .stride = PIECE_WIDTH };
			struct canvas quarter = { rect_scaled(part, 2), finer,
						  .stride = 2 * PIECE_WIDTH };

			canvas_fill(&whole, whole.rect, 0);
			canvas_draw_sprite(&whole, &placed->still, foot, placed->alpha);
			canvas_reduce(layer->level == 2 ? &piece : &quarter, &whole, 2);
			if (layer->level > 2)
				canvas_reduce(&piece, &quarter, 1);
			draw(to, &piece, (struct offset){ 0, 0 }, false);
		}
	}
}

/* The pixels of that level which the tile has a part in. */
static struct rect reduced_box(const struct placed_tile *placed, struct offset foot, int level)
{
	struct rect box = rect_moved(placed->still.box, foot.x, foot.y);

	return (struct rect){ box.x0 >> level, box.y0 >> level, ((box.x1 - 1) >> level) + 1,
			      ((box.y1 - 1) >> level) + 1 };
}

/* NULL if it is too large, or there is no memory. */
static struct reduced_tile *keep(const struct layer_reduction *layer,
				 const struct placed_tile *placed, struct offset foot, uint64_t key)
{
	struct reduced_tiles *tiles = layer->tiles;
	struct rect rect = reduced_box(placed, foot, layer->level);
	uint32_t common = UINT32_MAX;

	if (rect_area(rect) > LARGEST_KEPT)
		return NULL;

	struct reduced_tile *tile =
		pool_alloc(&tiles->pool, 1, sizeof(*tile) + 4 * (size_t)rect_area(rect), NULL);

	if (!tile || !hash_put(&tiles->by_key, &tiles->pool, key, tile, NULL)) {
		reduced_tiles_clear(tiles);
		return NULL;
	}
	tile->placed = placed;
	tile->canvas = (struct canvas){ rect, tile->pixels, .stride = (size_t)rect_width(rect) };
	reduce(layer, placed, foot, rect, &tile->canvas);
	for (size_t i = 0; i < rect_area(rect); i++)
		common &= tile->pixels[i];
	tile->is_opaque = common >> 24 == 255;
	return tile;
}

static void paint_tile(void *data, const struct tile_visit *found)
{
	struct layer_reduction *layer = data;
	const struct placed_tile *placed = found->placed;
	int level = layer->level;
	struct offset within = { found->foot.x & ((1 << level) - 1),
				 found->foot.y & ((1 << level) - 1) };
	uint32_t phase = (uint32_t)(level << 6 | within.y << 3 | within.x);
	uint64_t key = hash_mix((uintptr_t)placed) + phase;
	struct reduced_tile *tile = hash_get(&layer->tiles->by_key, key);

	if (rect_is_empty(placed->still.box))
		return;
	if (!layer->is_used)
		canvas_fill(&layer->canvas, layer->canvas.rect, 0);
	layer->is_used = true;
	if (!tile || tile->placed != placed)
		tile = keep(layer, placed, within, key);
	if (tile)
		draw(&layer->canvas, &tile->canvas,
		     (struct offset){ found->foot.x >> level, found->foot.y >> level },
		     tile->is_opaque);
	else
		reduce(layer, placed, found->foot,
		       rect_intersection(reduced_box(placed, found->foot, level),
					 layer->canvas.rect),
		       &layer->canvas);
}

void reduced_tiles_paint(struct reduced_tiles *tiles, struct paint_context *context, int level,
			 const struct canvas *canvas)
{
	const struct map *map = context->scene->map;

	canvas_fill(canvas, canvas->rect, scene_background(context->scene));
	for (struct layer *const *layer = map->layers; layer < map->layers + map->layer_count;
	     layer++) {
		struct layer_reduction reduction = {
			tiles, context, level, .canvas = band_for(&context->layer, canvas->rect)
		};

		if (layer_alpha(*layer) > 0)
			(*layer)->kind->visit(map, *layer, rect_scaled(canvas->rect, 1 << level),
					      paint_tile, &reduction);
		if (reduction.is_used)
			canvas_draw_canvas(canvas, &reduction.canvas, (struct offset){ 0, 0 },
					   layer_alpha(*layer));
	}
}
