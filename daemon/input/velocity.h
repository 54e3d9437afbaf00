/* Tracks a finger's recent positions, to find its velocity when it lifts. */
#pragma once

#include "scene/camera.h"

#define VELOCITY_SAMPLES 32

/* All zeroes is an empty tracker. */
struct velocity_tracker {
	int count;
	struct velocity_sample {
		struct screen_point at;
		usec_t time;
	} samples[VELOCITY_SAMPLES]; /* the newest first */
};

static inline void velocity_clear(struct velocity_tracker *tracker)
{
	tracker->count = 0;
}

void velocity_add(struct velocity_tracker *tracker, struct screen_point at, usec_t time);

/* In pixels a second. Zero if the finger had come to rest by then, give or take `jitter` pixels. */
struct screen_delta velocity_at(const struct velocity_tracker *tracker, usec_t time, double jitter);
