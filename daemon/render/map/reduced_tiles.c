#include "render/map/reduced_tiles.h"

#include <string.h>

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

/*
 * A reduced pixel can be translucent because its tile is, or because that has only a part of it.
 * Its coverage tells which: the share of its map pixels that are not clear, from 0 to 255.
 */
struct reduced_picture {
	struct canvas canvas;
	uint8_t *
		coverage; /* laid out as the pixels are; where it is below the alpha, that counts */
	bool is_opaque;
};

/* It depends on where in a reduced pixel the tile's foot is, and on its layer's opacity. */
struct reduced_tile {
	const struct placed_tile *placed;
	struct reduced_picture picture; /* from the pixel that holds the foot */
	uint32_t pixels[];		/* and then their coverage */
};

struct layer_reduction {
	struct reduced_tiles *tiles;
	struct paint_context *context;
	int level;
	uint8_t alpha;
	struct reduced_picture picture;
	bool is_used; /* until then the picture holds anything */
};

void reduced_tiles_init(struct reduced_tiles *tiles, struct budget *budget)
{
	tiles->budget.limit = tiles->budget.exempt = MEMORY;
	tiles->budget.parent = budget;
	tiles->budget.is_cache = true;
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
 * Two tiles that each have a part of a pixel are taken to overlap no more than they must, as
 * neighbours do. Blending one over the other would let the background through at every edge.
 */
static inline uint32_t pixel_beside(uint32_t above, uint32_t above_coverage, uint32_t below,
				    uint8_t *coverage)
{
	uint32_t alpha = above >> 24, below_coverage = MAX(*coverage, below >> 24);
	uint32_t both = above_coverage + below_coverage, areas = above_coverage * below_coverage;
	uint32_t hidden = both > 255 ? ((both - 255) * alpha * 255 + areas - 1) / areas : 0;
	uint32_t sum = above + (hidden ? pixel_scale(below, 255 - hidden) : below);

	*coverage = (uint8_t)MIN(both, 255);
	return below && sum >> 24 >= NEARLY_OPAQUE && sum >> 24 < 255 ? made_opaque(sum) : sum;
}

static uint8_t *coverage_at(const struct reduced_picture *picture, const uint32_t *pixel)
{
	return picture->coverage + (pixel - picture->canvas.pixels);
}

static void draw(const struct reduced_picture *to, const struct reduced_picture *from,
		 struct offset shift)
{
	struct rect cut =
		rect_intersection(rect_moved(from->canvas.rect, shift.x, shift.y), to->canvas.rect);

	if (rect_is_empty(cut))
		return;

	const uint32_t *above = canvas_at(&from->canvas, cut.x0 - shift.x, cut.y0 - shift.y);
	uint32_t *row = canvas_at(&to->canvas, cut.x0, cut.y0);
	size_t width = (size_t)rect_width(cut);
	size_t to_stride = to->canvas.stride, from_stride = from->canvas.stride;

	if (from->is_opaque) {
		to->canvas.kernels->copy(&(struct block){ (uint8_t *)row, (const uint8_t *)above,
							  4 * to_stride, 4 * from_stride,
							  4 * (int32_t)width, rect_height(cut) });
		return;
	}
	for (int32_t y = cut.y0; y < cut.y1; y++, row += to_stride, above += from_stride) {
		const uint8_t *above_coverage = coverage_at(from, above);
		uint8_t *coverage = coverage_at(to, row);

		for (size_t x = 0; x < width; x++) {
			if (above[x] >> 24 == 255)
				row[x] = above[x];
			else if (above[x])
				row[x] = pixel_beside(above[x], above_coverage[x], row[x],
						      &coverage[x]);
		}
	}
}

static void reduce_piece(const struct canvas *piece, const struct canvas *whole, int level)
{
	uint32_t pixels[4 * PIECE_WIDTH * PIECE_HEIGHT];
	struct canvas quarter = { rect_scaled(piece->rect, 2), pixels, .stride = 2 * PIECE_WIDTH };

	canvas_reduce(level == 2 ? piece : &quarter, whole, 2);
	if (level > 2)
		canvas_reduce(piece, &quarter, 1);
}

/* Leaves the whole white wherever it was not clear. */
static void measure_coverage(const struct reduced_picture *piece, const struct canvas *whole,
			     int level)
{
	uint32_t pixels[PIECE_WIDTH * PIECE_HEIGHT] = { 0 };

	for (size_t i = 0; i < whole->stride * (size_t)rect_height(whole->rect); i++)
		whole->pixels[i] = whole->pixels[i] ? UINT32_MAX : 0;
	reduce_piece(&(struct canvas){ piece->canvas.rect, pixels, .stride = PIECE_WIDTH }, whole,
		     level);
	for (size_t i = 0; i < LENGTH(pixels); i++)
		piece->coverage[i] = (uint8_t)pixels[i];
}

/* Draws that rectangle of the reduced tile. */
static void reduce(const struct layer_reduction *layer, const struct placed_tile *placed,
		   struct offset foot, struct rect rect, const struct reduced_picture *to)
{
	uint32_t pixels[PIECE_WIDTH * PIECE_HEIGHT];
	uint8_t coverage[LENGTH(pixels)];

	for (int32_t y = rect.y0; y < rect.y1; y += PIECE_HEIGHT) {
		for (int32_t x = rect.x0; x < rect.x1; x += PIECE_WIDTH) {
			struct rect part = { x, y,
					     x + MIN(roundup(rect.x1 - x, GROUP), PIECE_WIDTH),
					     MIN(y + PIECE_HEIGHT, rect.y1) };
			struct canvas whole = band_for(&layer->context->unreduced,
						       rect_scaled(part, 1 << layer->level));
			struct reduced_picture piece = { { part, pixels, .stride = PIECE_WIDTH },
							 .coverage = coverage };

			canvas_fill(&whole, whole.rect, 0);
			canvas_draw_sprite(&whole, &placed->still, foot,
					   (uint8_t)pixel_scale(layer->alpha, placed->alpha));
			reduce_piece(&piece.canvas, &whole, layer->level);
			measure_coverage(&piece, &whole, layer->level);
			draw(to, &piece, (struct offset){ 0, 0 });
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
	size_t area = (size_t)rect_area(rect);

	if (rect_area(rect) > LARGEST_KEPT)
		return NULL;

	struct reduced_tile *tile = pool_alloc(&tiles->pool, 1, sizeof(*tile) + 5 * area, NULL);

	if (!tile || !hash_put(&tiles->by_key, &tiles->pool, key, tile, NULL)) {
		reduced_tiles_clear(tiles);
		return NULL;
	}
	tile->placed = placed;
	tile->picture.canvas =
		(struct canvas){ rect, tile->pixels, .stride = (size_t)rect_width(rect) };
	tile->picture.coverage = (uint8_t *)(tile->pixels + area);
	reduce(layer, placed, foot, rect, &tile->picture);
	for (size_t i = 0; i < area; i++)
		common &= tile->pixels[i];
	tile->picture.is_opaque = common >> 24 == 255;
	return tile;
}

static void paint_tile(void *data, const struct tile_visit *found)
{
	struct layer_reduction *layer = data;
	const struct placed_tile *placed = found->placed;
	const struct canvas *canvas = &layer->picture.canvas;
	int level = layer->level;
	struct offset within = { found->foot.x & ((1 << level) - 1),
				 found->foot.y & ((1 << level) - 1) };
	uint32_t variant = (uint32_t)(layer->alpha << 8 | level << 6 | within.y << 3 | within.x);
	uint64_t key = hash_mix((uintptr_t)placed) + variant;
	struct reduced_tile *tile = hash_get(&layer->tiles->by_key, key);

	if (rect_is_empty(placed->still.box))
		return;
	if (!layer->is_used) {
		canvas_fill(canvas, canvas->rect, 0);
		memset(layer->picture.coverage, 0,
		       canvas->stride * (size_t)rect_height(canvas->rect));
	}
	layer->is_used = true;
	if (!tile || tile->placed != placed)
		tile = keep(layer, placed, within, key);
	if (tile)
		draw(&layer->picture, &tile->picture,
		     (struct offset){ found->foot.x >> level, found->foot.y >> level });
	else
		reduce(layer, placed, found->foot,
		       rect_intersection(reduced_box(placed, found->foot, level), canvas->rect),
		       &layer->picture);
}

void reduced_tiles_paint(struct reduced_tiles *tiles, struct paint_context *context, int level,
			 const struct canvas *canvas)
{
	const struct map *map = context->scene->map;

	canvas_fill(canvas, canvas->rect, scene_background(context->scene));
	for (struct layer *const *layer = map->layers; layer < map->layers + map->layer_count;
	     layer++) {
		struct layer_reduction reduction = { tiles, context, level, layer_alpha(*layer),
						     .picture = { band_for(&context->layer,
									   canvas->rect),
								  .coverage = context->coverage } };

		if (reduction.alpha > 0)
			(*layer)->kind->visit(map, *layer, rect_scaled(canvas->rect, 1 << level),
					      paint_tile, &reduction);
		if (reduction.is_used)
			canvas_draw_canvas(canvas, &reduction.picture.canvas,
					   (struct offset){ 0, 0 }, 255);
	}
}
