/* Pixels in RAM, and their way to and from PNG. */
#pragma once

#include <stddef.h>

#include "base/geometry.h"
#include "protocol/error.h"

/* All zeroes is no picture. */
struct picture {
	struct size size;
	uint32_t *pixels; /* ARGB, not premultiplied, with no gap between rows */
};

/* Transparent, and aligned like a display's buffer. */
bool picture_alloc(struct picture *picture, struct size size, struct error *error);
void picture_free(struct picture *picture);

static inline size_t picture_area(const struct picture *picture)
{
	return (size_t)picture->size.width * (size_t)picture->size.height;
}

static inline size_t picture_bytes(const struct picture *picture)
{
	return picture_area(picture) * sizeof(*picture->pixels);
}

static inline int picture_pitch(const struct picture *picture)
{
	return picture->size.width * (int)sizeof(*picture->pixels);
}

bool picture_is_opaque(const struct picture *picture);

bool picture_save(const struct picture *picture, const char *path, struct error *error);

/* Fills a picture that already has the PNG's size. */
bool picture_decode(struct picture *picture, const void *png, size_t size, struct error *error);

/* The largest difference in red, green or blue between two pictures of one size. */
int picture_difference(const struct picture *a, const struct picture *b);
