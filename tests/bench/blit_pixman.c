/* pixman: opaque tiles are copied, and the others composited. */
#include <pixman.h>
#include <stdlib.h>

#include "blitter.h"

struct source {
	pixman_image_t *image; /* in the screen's format if opaque, else premultiplied */
	uint32_t *bits;
	int stride; /* in words */
	struct size size;
	bool opaque;
};

struct compositor {
	const struct stage *stage;
	struct rect part;
	int depth;
	struct source screen, tiles[];
};

static uint32_t premultiply(uint32_t argb)
{
	uint32_t alpha = argb >> 24, result = alpha << 24;

	for (int shift = 0; shift < 24; shift += 8)
		result |= ((argb >> shift & 0xff) * alpha + 127) / 255 << shift;
	return result;
}

/* With no bits, it has its own. */
static bool make_source(struct source *source, pixman_format_code_t format, struct size size,
			void *bits, int pitch)
{
	source->image = pixman_image_create_bits(format, size.width, size.height, bits, pitch);
	if (!source->image)
		return false;
	source->size = size;
	source->bits = pixman_image_get_data(source->image);
	source->stride = pixman_image_get_stride(source->image) / 4;
	return true;
}

static bool load_tile(struct source *tile, const struct picture *picture,
		      pixman_format_code_t screen_format)
{
	struct source wide;

	if (!make_source(&wide, PIXMAN_a8r8g8b8, picture->size, NULL, 0))
		return false;
	for (size_t i = 0; i < picture_area(picture); i++)
		wide.bits[i] = premultiply(picture->pixels[i]);
	tile->opaque = picture_is_opaque(picture);

	bool ok = make_source(tile, tile->opaque ? screen_format : PIXMAN_a8r8g8b8, wide.size, NULL,
			      0);

	if (ok)
		pixman_image_composite32(PIXMAN_OP_SRC, wide.image, NULL, tile->image, 0, 0, 0, 0,
					 0, 0, wide.size.width, wide.size.height);
	pixman_image_unref(wide.image);
	return ok;
}

static bool load(struct compositor *compositor, struct screen *screen)
{
	pixman_format_code_t format = screen->mode.rgb565 ? PIXMAN_r5g6b5 : PIXMAN_x8r8g8b8;

	for (int i = 0; i < compositor->stage->tile_count; i++) {
		if (!load_tile(&compositor->tiles[i], &compositor->stage->tiles[i], format))
			return false;
	}
	compositor->depth = 8 * mode_pixel_bytes(screen->mode);
	return make_source(&compositor->screen, format, screen->mode.size, screen->bytes,
			   screen->pitch);
}

static void destroy(void *state)
{
	struct compositor *compositor = state;

	for (int i = 0; i < compositor->stage->tile_count; i++) {
		if (compositor->tiles[i].image)
			pixman_image_unref(compositor->tiles[i].image);
	}
	if (compositor->screen.image)
		pixman_image_unref(compositor->screen.image);
	free(compositor);
}

static void *create(const struct stage *stage, struct screen *screen, struct error *error)
{
	struct compositor *compositor =
		calloc(1, sizeof(*compositor) + stage->tile_count * sizeof(struct source));

	if (!compositor)
		return no_memory(error);
	compositor->stage = stage;
	if (load(compositor, screen))
		return compositor;
	destroy(compositor);
	return no_memory(error);
}

static void paint(void *data, int index, int x, int y)
{
	const struct compositor *compositor = data;
	const struct source *tile = &compositor->tiles[index], *screen = &compositor->screen;
	struct rect box = rect_at(compositor->part.x0 + x, compositor->part.y0 + y, tile->size);
	struct rect to = rect_intersection(box, compositor->part);
	struct offset from = { to.x0 - box.x0, to.y0 - box.y0 };

	/* This skips the set-up of a composite, but not every CPU has it. */
	if (tile->opaque && pixman_blt(tile->bits, screen->bits, tile->stride, screen->stride,
				       compositor->depth, compositor->depth, from.x, from.y, to.x0,
				       to.y0, rect_width(to), rect_height(to)))
		return;
	pixman_image_composite32(tile->opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, tile->image, NULL,
				 screen->image, from.x, from.y, 0, 0, to.x0, to.y0, rect_width(to),
				 rect_height(to));
}

static bool draw(void *state, struct offset corner, struct rect part, struct error *error)
{
	struct compositor *compositor = state;

	compositor->part = part;
	compositor->stage->paint(compositor->stage, rect_moved(part, corner.x, corner.y), paint,
				 compositor);
	return true;
}

const struct blitter blitter_pixman = {
	.tolerance = 2,
	.tolerance_rgb565 = 17,
	.create = create,
	.draw = draw,
	.destroy = destroy,
};
