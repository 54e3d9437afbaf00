/* Time, in microseconds of the monotonic clock: that of sd-event, DRM and (once asked) evdev. */
#pragma once

#include <stdint.h>
#include <time.h>

typedef uint64_t usec_t;

#define USEC_PER_MSEC ((usec_t)1000)
#define USEC_PER_SEC ((usec_t)1000000)
#define USEC_NEVER UINT64_MAX

static inline usec_t clock_read(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (usec_t)now.tv_sec * USEC_PER_SEC + (usec_t)now.tv_nsec / 1000;
}

static inline usec_t clock_now(void)
{
	return clock_read(CLOCK_MONOTONIC);
}

/* How long this thread has worked. */
static inline usec_t clock_thread_time(void)
{
	return clock_read(CLOCK_THREAD_CPUTIME_ID);
}
