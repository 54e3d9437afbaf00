/*
 * Measures a touchscreen: the user touches four targets near the corners, which give the matrix,
 * and a fifth in the middle, which checks it. A pure state machine, with no clock or device.
 */
#pragma once

#include "input/evdev/calibration.h"
#include "scene/scene.h"

#define CALIBRATION_TARGETS 5
#define CALIBRATION_SAMPLES 64

/* All zeroes is at the first target. */
struct calibrator {
	int count;   /* of the targets that have been touched */
	bool missed; /* the last round failed */
	struct calibration_pair {
		struct unit_point touched; /* on the device's axes */
		struct unit_point target;  /* on the unrotated display */
		bool on_device;
	} pairs[CALIBRATION_TARGETS];

	/* The contact that landed last, and its latest positions. */
	const void *source; /* NULL if it has lifted */
	int slot;
	struct unit_point samples[CALIBRATION_SAMPLES];
	size_t sample_count;

	/* Where and when the last target was let go, to know a bounce. */
	struct unit_point lifted_at;
	usec_t bounces_until;

	struct calibration_result {
		struct calibration matrix;
		bool of_device; /* the `touch` command or a window tells nothing about a device */
	} result;
};

/* `source` tells one device's slots from another's. Once it has a result, it ignores touches. */
void calibrator_feed(struct calibrator *calibrator, const void *source, struct touch touch,
		     const struct display_facts *display);

static inline bool calibrator_has_result(const struct calibrator *calibrator)
{
	return calibrator->count == CALIBRATION_TARGETS;
}

/* What the screen must show, while there is no result. */
struct calibration_prompt calibrator_prompt(const struct calibrator *calibrator);
