#include "screen.h"

#include <stdlib.h>
#include <string.h>

#define BUFFER_ALIGNMENT 4096

bool screen_alloc(struct screen *screen, struct mode mode, struct error *error)
{
	screen->mode = mode;
	/* pixman wants rows of whole words. */
	screen->pitch = roundup(mode.size.width * mode_pixel_bytes(mode), 4);
	screen->bytes =
		aligned_alloc(BUFFER_ALIGNMENT, roundup(screen_bytes(screen), BUFFER_ALIGNMENT));
	if (!screen->bytes)
		return fail_memory(error);
	memset(screen->bytes, 0, screen_bytes(screen));
	return true;
}

void screen_free(struct screen *screen)
{
	free(screen->bytes);
	*screen = (struct screen){ 0 };
}

void screen_clear(struct screen *screen, struct rect part)
{
	size_t pixel = mode_pixel_bytes(screen->mode);

	for (int y = part.y0; y < part.y1; y++)
		memset(screen->bytes + (size_t)y * screen->pitch + part.x0 * pixel, 0,
		       rect_width(part) * pixel);
}

static uint32_t widen(uint16_t pixel)
{
	uint32_t red = pixel >> 11, green = pixel >> 5 & 0x3f, blue = pixel & 0x1f;

	return (red << 3 | red >> 2) << 16 | (green << 2 | green >> 4) << 8 | blue << 3 | blue >> 2;
}

void screen_capture(const struct screen *screen, struct picture *picture)
{
	uint32_t *pixel = picture->pixels;

	for (int y = 0; y < picture->size.height; y++) {
		const void *row = screen->bytes + (size_t)y * screen->pitch;
		const uint16_t *narrow = row;
		const uint32_t *wide = row;

		for (int x = 0; x < picture->size.width; x++)
			*pixel++ = screen->mode.rgb565 ? widen(narrow[x]) : wide[x];
	}
}
