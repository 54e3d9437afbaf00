#include "render/stats.h"

#include <sys/param.h>

#define STEPS 32

static int bucket_of(usec_t time)
{
	int shift = 0;

	while (time >> shift >= (usec_t)2 * STEPS)
		shift++;
	return MIN(shift * STEPS + (int)(time >> shift), STATS_BUCKETS - 1);
}

static usec_t bucket_end(int bucket)
{
	int shift = MAX(bucket / STEPS - 1, 0);

	return ((usec_t)(bucket - shift * STEPS + 1) << shift) - 1;
}

void stats_count_frame(struct stats *stats, usec_t time)
{
	stats->frames++;
	stats->last_time = time;
	stats->max_time = MAX(stats->max_time, time);
	stats->buckets[bucket_of(time)]++;
}

usec_t stats_percentile(const struct stats *stats, unsigned percent)
{
	uint64_t count = 0;

	for (int i = 0; i < STATS_BUCKETS; i++) {
		count += stats->buckets[i];
		if (count * 100 >= stats->frames * percent)
			return MIN(bucket_end(i), stats->max_time);
	}
	return stats->max_time;
}
