/* Clocks in microseconds, and the median of what they gave. */
#pragma once

#include <stdlib.h>
#include <time.h>

static inline double clock_us(clockid_t clock)
{
	struct timespec time = { 0 };

	clock_gettime(clock, &time);
	return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static inline double own_cpu_us(void)
{
	return clock_us(CLOCK_PROCESS_CPUTIME_ID);
}

/* Sleeps until the next refresh at that rate; with 0, not at all. */
static inline void await_refresh(int hz)
{
	if (hz == 0)
		return;

	long long period = 1000000 / hz,
		  next = ((long long)clock_us(CLOCK_MONOTONIC) / period + 1) * period;

	clock_nanosleep(
		CLOCK_MONOTONIC, TIMER_ABSTIME,
		&(struct timespec){ (time_t)(next / 1000000), (long)(next % 1000000 * 1000) },
		NULL);
}

static inline int by_value(const void *a, const void *b)
{
	const double *first = a, *second = b;

	return (*first > *second) - (*first < *second);
}

/* Of an odd number of values, which it leaves sorted. */
static inline double median(double *values, int count)
{
	qsort(values, count, sizeof(*values), by_value);
	return values[count / 2];
}
