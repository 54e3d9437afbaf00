#include "input/velocity.h"

#include <math.h>
#include <string.h>

/* The speed is the mean over this much of the end of a stroke. */
#define WINDOW (100 * USEC_PER_MSEC)
/* A finger that has got nowhere in this time is at rest. */
#define REST (60 * USEC_PER_MSEC)
/* No finger makes a stroke in less. Events that come in a burst tell nothing of a speed. */
#define SHORTEST_STROKE (20 * USEC_PER_MSEC)
/* Marks are thinned to this, so that the trail spans the window at any rate of events. */
#define SPACING (WINDOW / (TRAIL_LENGTH - 2))

void trail_add(struct trail *trail, struct screen_point at, usec_t time)
{
	struct trail_mark *marks = trail->marks;

	if (trail->count < 2 || marks[0].time >= marks[1].time + SPACING) {
		trail->count = MIN(trail->count + 1, TRAIL_LENGTH);
		memmove(marks + 1, marks, (size_t)(trail->count - 1) * sizeof(*marks));
	}
	marks[0] = (struct trail_mark){ at, time };
}

/* How many marks were made less than `age` before that time. */
static int count_newer(const struct trail *trail, usec_t time, usec_t age)
{
	int count = 0;

	while (count < trail->count && trail->marks[count].time + age > time)
		count++;
	return count;
}

struct screen_delta trail_velocity(const struct trail *trail, usec_t time, double jitter)
{
	int recent = count_newer(trail, time, WINDOW);

	if (recent < 2)
		return (struct screen_delta){ 0 };

	struct trail_mark last = trail->marks[0], first = trail->marks[recent - 1];
	struct screen_point lately =
		trail->marks[MIN(count_newer(trail, time, REST), trail->count - 1)].at;

	if (last.time < first.time + SHORTEST_STROKE ||
	    hypot(last.at.x - lately.x, last.at.y - lately.y) <= jitter)
		return (struct screen_delta){ 0 };

	double seconds = (double)(last.time - first.time) / USEC_PER_SEC;

	return (struct screen_delta){ (last.at.x - first.at.x) / seconds,
				      (last.at.y - first.at.y) / seconds };
}
