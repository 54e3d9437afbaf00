/* Pixels in a display's format. */
#pragma once

#include "base/geometry.h"

enum pixel_format_id {
	PIXEL_XRGB8888,
	PIXEL_RGB565,
	PIXEL_FORMAT_COUNT,
};

struct pixel_format {
	const char *name;
	uint32_t fourcc;
	int bytes;
	/* To opaque 0xAARRGGBB, which converts back to the same value. */
	void (*unpack)(uint32_t *to, const void *from, int count);
};

/* The best comes first. */
extern const struct pixel_format pixel_formats[PIXEL_FORMAT_COUNT];

struct surface {
	const struct pixel_format *format;
	struct size size;
	size_t pitch;
	uint8_t *pixels;
};

static inline uint8_t *surface_at(const struct surface *surface, int32_t x, int32_t y)
{
	return surface->pixels + (size_t)y * surface->pitch + (size_t)(x * surface->format->bytes);
}

/* A black surface in ordinary RAM. False without memory. Freeing one of all zeroes is fine. */
bool surface_alloc(struct surface *surface, const struct pixel_format *format, struct size size);
void surface_free(struct surface *surface);

/* Touches each page of a new, black surface, so that no frame waits for the kernel to find one. */
void surface_prefault(const struct surface *surface);

/* A rectangle of one surface into another of the same format, with its top left at `at`. */
void surface_copy(const struct surface *to, struct offset at, const struct surface *from,
		  struct rect rect);
