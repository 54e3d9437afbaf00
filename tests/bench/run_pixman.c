/* Full redraws with pixman: opaque tiles are copied, and the others composited. */
#include <pixman.h>
#include <stdlib.h>
#include <string.h>

#include "runner.h"

struct tile {
	pixman_image_t *image; /* premultiplied */
	uint32_t *bits;
	struct size size;
	bool opaque;
};

struct compositor {
	const struct course *course;
	struct picture frame;
	pixman_image_t *screen;
	struct tile tiles[STAGE_TILES];
};

static uint32_t premultiply(uint32_t argb)
{
	uint32_t alpha = argb >> 24, result = alpha << 24;

	for (int shift = 0; shift < 24; shift += 8)
		result |= ((argb >> shift & 0xff) * alpha + 127) / 255 << shift;
	return result;
}

static bool load_tile(struct tile *tile, const struct picture *picture)
{
	tile->size = picture->size;
	tile->opaque = picture_is_opaque(picture);
	tile->image = pixman_image_create_bits(PIXMAN_a8r8g8b8, tile->size.width, tile->size.height,
					       NULL, 0);
	if (!tile->image)
		return false;
	tile->bits = pixman_image_get_data(tile->image);
	for (size_t i = 0; i < picture_area(picture); i++)
		tile->bits[i] = premultiply(picture->pixels[i]);
	return true;
}

static bool load(struct compositor *compositor)
{
	struct picture *frame = &compositor->frame;

	for (int i = 0; i < STAGE_TILES; i++) {
		if (!load_tile(&compositor->tiles[i], &compositor->course->stage->tiles[i]))
			return false;
	}
	compositor->screen =
		pixman_image_create_bits(PIXMAN_x8r8g8b8, frame->size.width, frame->size.height,
					 frame->pixels, picture_pitch(frame));
	return compositor->screen != NULL;
}

static void destroy(void *state)
{
	struct compositor *compositor = state;

	for (int i = 0; i < STAGE_TILES; i++) {
		if (compositor->tiles[i].image)
			pixman_image_unref(compositor->tiles[i].image);
	}
	if (compositor->screen)
		pixman_image_unref(compositor->screen);
	picture_free(&compositor->frame);
	free(compositor);
}

static void *create(const struct course *course, struct error *error)
{
	struct compositor *compositor = calloc(1, sizeof(*compositor));

	if (!compositor)
		return no_memory(error);
	compositor->course = course;
	if (picture_alloc(&compositor->frame, course->screen, error) &&
	    (load(compositor) || fail_memory(error)))
		return compositor;
	destroy(compositor);
	return NULL;
}

/* Skips the set-up of a composite, but does not clip, and not every CPU has it. */
static bool blit(const struct tile *tile, struct picture *frame, int x, int y)
{
	return rect_contains(rect_at(0, 0, frame->size), rect_at(x, y, tile->size)) &&
	       pixman_blt(tile->bits, frame->pixels, tile->size.width, frame->size.width, 32, 32, 0,
			  0, x, y, tile->size.width, tile->size.height);
}

static void paint(void *data, int index, int x, int y)
{
	struct compositor *compositor = data;
	const struct tile *tile = &compositor->tiles[index];

	if (tile->opaque && blit(tile, &compositor->frame, x, y))
		return;
	pixman_image_composite32(tile->opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, tile->image, NULL,
				 compositor->screen, 0, 0, 0, 0, x, y, tile->size.width,
				 tile->size.height);
}

static bool run(void *state, double *frame_us, struct error *error)
{
	struct compositor *compositor = state;

	*frame_us = course_redraw(compositor->course, paint, compositor);
	return true;
}

static bool capture(void *state, struct picture *picture, struct error *error)
{
	const struct compositor *compositor = state;

	memcpy(picture->pixels, compositor->frame.pixels, picture_bytes(picture));
	return true;
}

const struct runner runner_pixman = {
	.name = "pixman redraw",
	.role = ROLE_REDRAW,
	.tolerance = 2,
	.create = create,
	.run = run,
	.capture = capture,
	.destroy = destroy,
};
