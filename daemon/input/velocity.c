#include "input/velocity.h"

#include <math.h>
#include <string.h>

/* The speed is the mean over this much of the end of a stroke. */
#define WINDOW (100 * USEC_PER_MSEC)
/* A finger that has not moved in this time is at rest. */
#define REST (60 * USEC_PER_MSEC)
/* No real stroke is shorter than this. Events that arrive in a burst give no usable speed. */
#define SHORTEST_STROKE (20 * USEC_PER_MSEC)
/* Samples are kept this far apart, so that they span the window at any rate of events. */
#define SPACING (WINDOW / (VELOCITY_SAMPLES - 2))

void velocity_add(struct velocity_tracker *tracker, struct screen_point at, usec_t time)
{
	struct velocity_sample *samples = tracker->samples;

	if (tracker->count < 2 || samples[0].time >= samples[1].time + SPACING) {
		tracker->count = MIN(tracker->count + 1, VELOCITY_SAMPLES);
		memmove(samples + 1, samples, (size_t)(tracker->count - 1) * sizeof(*samples));
	}
	samples[0] = (struct velocity_sample){ at, time };
}

/* Counts the samples that were taken less than `age` before that time. */
static int count_newer(const struct velocity_tracker *tracker, usec_t time, usec_t age)
{
	int count = 0;

	while (count < tracker->count && tracker->samples[count].time + age > time)
		count++;
	return count;
}

struct screen_delta velocity_at(const struct velocity_tracker *tracker, usec_t time, double jitter)
{
	int recent = count_newer(tracker, time, WINDOW);

	if (recent < 2)
		return (struct screen_delta){ 0 };

	struct velocity_sample last = tracker->samples[0], first = tracker->samples[recent - 1];
	struct screen_point lately =
		tracker->samples[MIN(count_newer(tracker, time, REST), tracker->count - 1)].at;

	if (last.time < first.time + SHORTEST_STROKE ||
	    hypot(last.at.x - lately.x, last.at.y - lately.y) <= jitter)
		return (struct screen_delta){ 0 };

	double seconds = (double)(last.time - first.time) / USEC_PER_SEC;

	return (struct screen_delta){ (last.at.x - first.at.x) / seconds,
				      (last.at.y - first.at.y) / seconds };
}
