/* Counts of what frames have cost. */
#pragma once

#include "base/clock.h"

/* Times are counted in buckets, 32 to each power of two, so percentiles are within 3%. */
#define STATS_BUCKETS (28 * 32)

/* All zeroes has counted nothing. */
struct stats {
	uint64_t tiles_read, tiles_failed;
	uint64_t frames, late_frames, pixels_drawn, pixels_copied;
	usec_t last_time, max_time;
	uint64_t buckets[STATS_BUCKETS];
};

void stats_count_frame(struct stats *stats, usec_t time);

/* The time that `percent` of the frames stayed within. */
usec_t stats_percentile(const struct stats *stats, unsigned percent);
