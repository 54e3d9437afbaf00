/* Web Mercator. The world is a square from (0, 0) in the north-west to (1, 1) in the south-east. */
#pragma once

#include "base/box.h"

/* The latitude of the square's edges, rounded up as people write it. */
#define MERCATOR_MAX_LATITUDE 85.05113

/* In degrees. */
struct position {
	double lat, lon;
};

/* What lies nearer to a pole goes to the edge. */
static inline struct vertex mercator_from(struct position position)
{
	double north = asinh(tan(clamp(position.lat, -89, 89) * (M_PI / 180)));

	return (struct vertex){ position.lon / 360 + 0.5, clamp(0.5 - north / (2 * M_PI), 0, 1) };
}

static inline struct position mercator_to(struct vertex point)
{
	return (struct position){ atan(sinh((0.5 - point.y) * (2 * M_PI))) * (180 / M_PI),
				  (point.x - 0.5) * 360 };
}
