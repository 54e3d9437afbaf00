/* Where a finger has lately been, to tell how fast it went as it lifted. */
#pragma once

#include "scene/camera.h"

#define TRAIL_LENGTH 32

/* All zeroes is an empty one. */
struct trail {
	int count;
	struct trail_mark {
		struct screen_point at;
		usec_t time;
	} marks[TRAIL_LENGTH]; /* the newest first */
};

static inline void trail_clear(struct trail *trail)
{
	trail->count = 0;
}

void trail_add(struct trail *trail, struct screen_point at, usec_t time);

/* In pixels a second. Zero if the finger had come to rest by then, give or take `jitter` pixels. */
struct screen_delta trail_velocity(const struct trail *trail, usec_t time, double jitter);
