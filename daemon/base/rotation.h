/* Turning by right angles, clockwise, about the corner (0, 0) of an endless plane of pixels. */
#pragma once

#include "base/geometry.h"

enum rotation {
	ROTATE_0,
	ROTATE_90,
	ROTATE_180,
	ROTATE_270,
};

static inline enum rotation rotation_inverse(enum rotation rotation)
{
	return (enum rotation)((4 - rotation) % 4);
}

static inline struct rect rect_rotated(struct rect rect, enum rotation rotation)
{
	for (unsigned i = 0; i < rotation; i++)
		rect = (struct rect){ -rect.y1, rect.x0, -rect.y0, rect.x1 };
	return rect;
}

static inline struct size size_rotated(struct size size, enum rotation rotation)
{
	return rotation % 2 ? (struct size){ size.height, size.width } : size;
}
