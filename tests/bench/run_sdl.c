/* Full redraws with SDL2's software blitter, each tile in the cheapest mode that draws it right. */
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "runner.h"

struct blitter {
	const struct course *course;
	struct picture frame;
	SDL_Surface *screen, *tiles[STAGE_TILES];
	bool failed;
};

static SDL_Surface *wrap(const struct picture *picture, uint32_t format)
{
	return SDL_CreateRGBSurfaceWithFormatFrom(picture->pixels, picture->size.width,
						  picture->size.height, 32, picture_pitch(picture),
						  format);
}

static SDL_Surface *load_tile(const struct picture *picture, bool rle)
{
	bool opaque = picture_is_opaque(picture);
	SDL_Surface *borrowed =
		wrap(picture, opaque ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888);
	SDL_Surface *tile = borrowed ? SDL_DuplicateSurface(borrowed) : NULL;

	SDL_FreeSurface(borrowed);
	if (tile) {
		SDL_SetSurfaceBlendMode(tile, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
		SDL_SetSurfaceRLE(tile, rle && !opaque);
	}
	return tile;
}

static bool load(struct blitter *blitter, bool rle)
{
	blitter->screen = wrap(&blitter->frame, SDL_PIXELFORMAT_XRGB8888);
	for (int i = 0; i < STAGE_TILES; i++) {
		blitter->tiles[i] = load_tile(&blitter->course->stage->tiles[i], rle);
		if (!blitter->tiles[i])
			return false;
	}
	return blitter->screen != NULL;
}

static void destroy(void *state)
{
	struct blitter *blitter = state;

	for (int i = 0; i < STAGE_TILES; i++)
		SDL_FreeSurface(blitter->tiles[i]);
	SDL_FreeSurface(blitter->screen);
	picture_free(&blitter->frame);
	free(blitter);
}

static void *create(const struct course *course, bool rle, struct error *error)
{
	struct blitter *blitter = calloc(1, sizeof(*blitter));

	if (!blitter)
		return no_memory(error);
	blitter->course = course;
	if (picture_alloc(&blitter->frame, course->screen, error) &&
	    (load(blitter, rle) || fail(error, ERROR_INTERNAL, "%s", SDL_GetError())))
		return blitter;
	destroy(blitter);
	return NULL;
}

static void *create_plain(const struct course *course, struct error *error)
{
	return create(course, false, error);
}

static void *create_rle(const struct course *course, struct error *error)
{
	return create(course, true, error);
}

static void paint(void *data, int tile, int x, int y)
{
	struct blitter *blitter = data;
	SDL_Rect place = { .x = x, .y = y };

	if (SDL_BlitSurface(blitter->tiles[tile], NULL, blitter->screen, &place) < 0)
		blitter->failed = true;
}

static bool run(void *state, double *frame_us, struct error *error)
{
	struct blitter *blitter = state;

	*frame_us = course_redraw(blitter->course, paint, blitter);
	return !blitter->failed || fail(error, ERROR_INTERNAL, "%s", SDL_GetError());
}

static bool capture(void *state, struct picture *picture, struct error *error)
{
	const struct blitter *blitter = state;

	memcpy(picture->pixels, blitter->frame.pixels, picture_bytes(picture));
	return true;
}

const struct runner runner_sdl = {
	.name = "SDL2 redraw",
	.role = ROLE_REDRAW,
	.tolerance = 8, /* it divides by 256, which darkens more with each soft edge on top */
	.create = create_plain,
	.run = run,
	.capture = capture,
	.destroy = destroy,
};

const struct runner runner_sdl_rle = {
	.name = "SDL2 redraw, RLE",
	.role = ROLE_REDRAW,
	.tolerance = 4,
	.create = create_rle,
	.run = run,
	.capture = capture,
	.destroy = destroy,
};
