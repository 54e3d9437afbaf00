/* Moments by which something has to happen, in milliseconds of the monotonic clock. */
#pragma once

#include <stdint.h>
#include <time.h>

typedef int64_t deadline_t;

#define DEADLINE_NEVER INT64_MAX

static inline deadline_t deadline_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (deadline_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* A negative time is never, as for poll(2). */
static inline deadline_t deadline_in(int milliseconds)
{
	return milliseconds < 0 ? DEADLINE_NEVER : deadline_now() + milliseconds;
}

/* A timeout for poll(2): 0 once the deadline has passed. */
static inline int deadline_left(deadline_t deadline)
{
	if (deadline == DEADLINE_NEVER)
		return -1;

	deadline_t left = deadline - deadline_now();

	return left < 0 ? 0 : (int)left;
}
