/* SDL2's software blitter, each tile in the cheapest mode that draws it right. */
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "blitter.h"

struct surfaces {
	const struct stage *stage;
	SDL_Rect clip;
	bool failed;
	SDL_Surface *screen, *tiles[];
};

static SDL_Surface *load_tile(const struct picture *picture, uint32_t screen_format, bool rle)
{
	bool opaque = picture_is_opaque(picture);
	SDL_Surface *borrowed = SDL_CreateRGBSurfaceWithFormatFrom(
		picture->pixels, picture->size.width, picture->size.height, 32,
		picture_pitch(picture), SDL_PIXELFORMAT_ARGB8888);
	uint32_t format = opaque ? screen_format : SDL_PIXELFORMAT_ARGB8888;
	SDL_Surface *tile = borrowed ? SDL_ConvertSurfaceFormat(borrowed, format, 0) : NULL;

	SDL_FreeSurface(borrowed);
	if (tile) {
		SDL_SetSurfaceBlendMode(tile, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
		SDL_SetSurfaceRLE(tile, rle && !opaque);
	}
	return tile;
}

static bool load(struct surfaces *surfaces, struct screen *screen, bool rle)
{
	struct mode mode = screen->mode;
	uint32_t format = mode.rgb565 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_XRGB8888;

	for (int i = 0; i < surfaces->stage->tile_count; i++) {
		surfaces->tiles[i] = load_tile(&surfaces->stage->tiles[i], format, rle);
		if (!surfaces->tiles[i])
			return false;
	}
	surfaces->screen = SDL_CreateRGBSurfaceWithFormatFrom(
		screen->bytes, mode.size.width, mode.size.height, 8 * mode_pixel_bytes(mode),
		screen->pitch, format);
	return surfaces->screen != NULL;
}

static void destroy(void *state)
{
	struct surfaces *surfaces = state;

	for (int i = 0; i < surfaces->stage->tile_count; i++)
		SDL_FreeSurface(surfaces->tiles[i]);
	SDL_FreeSurface(surfaces->screen);
	free(surfaces);
}

static void *create(const struct stage *stage, struct screen *screen, bool rle, struct error *error)
{
	struct surfaces *surfaces =
		calloc(1, sizeof(*surfaces) + stage->tile_count * sizeof(SDL_Surface *));

	if (!surfaces)
		return no_memory(error);
	surfaces->stage = stage;
	if (load(surfaces, screen, rle))
		return surfaces;
	destroy(surfaces);
	return fail_null(error, ERROR_INTERNAL, "%s", SDL_GetError());
}

static void *create_plain(const struct stage *stage, struct screen *screen, struct error *error)
{
	return create(stage, screen, false, error);
}

static void *create_rle(const struct stage *stage, struct screen *screen, struct error *error)
{
	return create(stage, screen, true, error);
}

static void paint(void *data, int tile, int x, int y)
{
	struct surfaces *surfaces = data;
	SDL_Rect place = { .x = surfaces->clip.x + x, .y = surfaces->clip.y + y };

	if (SDL_BlitSurface(surfaces->tiles[tile], NULL, surfaces->screen, &place) < 0)
		surfaces->failed = true;
}

static bool draw(void *state, struct offset corner, struct rect part, struct error *error)
{
	struct surfaces *surfaces = state;

	surfaces->clip = (SDL_Rect){ part.x0, part.y0, rect_width(part), rect_height(part) };
	SDL_SetClipRect(surfaces->screen, &surfaces->clip);
	surfaces->stage->paint(surfaces->stage, rect_moved(part, corner.x, corner.y), paint,
			       surfaces);
	return !surfaces->failed || fail(error, ERROR_INTERNAL, "%s", SDL_GetError());
}

const struct blitter blitter_sdl = {
	.tolerance = 8, /* it divides by 256, which darkens more with each soft edge on top */
	.tolerance_rgb565 = 25,
	.create = create_plain,
	.draw = draw,
	.destroy = destroy,
};

const struct blitter blitter_sdl_rle = {
	.tolerance = 4,
	.tolerance_rgb565 = 25,
	.create = create_rle,
	.draw = draw,
	.destroy = destroy,
};
