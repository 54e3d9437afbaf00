/* A baseline's frame buffer, in either of the daemon's formats. */
#pragma once

#include "picture.h"

struct mode {
	struct size size;
	bool rgb565; /* else XRGB8888 */
	int hz;	     /* frames come at this rate, with cold caches; 0 is as fast as they can */
};

static inline int mode_pixel_bytes(struct mode mode)
{
	return mode.rgb565 ? 2 : 4;
}

/* As --format takes it. */
static inline const char *mode_format(struct mode mode)
{
	return mode.rgb565 ? "rgb565" : "xrgb8888";
}

/* All zeroes is no screen. */
struct screen {
	struct mode mode;
	int pitch;
	uint8_t *bytes;
};

/* Black, and aligned like a display's buffer. */
bool screen_alloc(struct screen *screen, struct mode mode, struct error *error);
void screen_free(struct screen *screen);

static inline size_t screen_bytes(const struct screen *screen)
{
	return (size_t)screen->pitch * (size_t)screen->mode.size.height;
}

void screen_clear(struct screen *screen, struct rect part);

/* Fills a picture of the same size. */
void screen_capture(const struct screen *screen, struct picture *picture);
