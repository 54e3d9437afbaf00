/* One way to put a scrolling stage on a screen. To add one, write these calls and list it. */
#pragma once

#include <time.h>

#include "stage.h"

/* What every runner is asked to do. */
struct course {
	const struct stage *stage;
	struct size screen;
	struct offset step; /* a frame */
	int frames;	    /* a run */

	const char *tilepand;
	const char *directory; /* for the daemon's map and socket */
};

/* The map pixels on the screen after so many steps. The course crosses the map's middle. */
static inline struct rect course_view(const struct course *course, int frame)
{
	struct offset center = stage_center(course->stage);
	int steps = frame - course->frames / 2;

	return rect_at(center.x - course->screen.width / 2 + steps * course->step.x,
		       center.y - course->screen.height / 2 + steps * course->step.y,
		       course->screen);
}

enum role {
	ROLE_TILEPAN,
	ROLE_COPY, /* draws nothing, so it has no picture */
	ROLE_REDRAW,
};

struct runner {
	const char *name;
	enum role role;
	int tolerance; /* how many levels its rounding may put it from tilepan's picture */
	/* Returns the state that the other calls take, or NULL. */
	void *(*create)(const struct course *course, struct error *error);
	/* Shows frames 1 to `course->frames`, and gives the CPU time of one in microseconds. */
	bool (*run)(void *state, double *frame_us, struct error *error);
	/* Copies the last frame into a picture of the screen's size. */
	bool (*capture)(void *state, struct picture *picture, struct error *error);
	void (*destroy)(void *state);
};

extern const struct runner runner_tilepan;
extern const struct runner runner_memcpy, runner_memcpy_flipping;
extern const struct runner runner_sdl, runner_sdl_rle;
extern const struct runner runner_pixman;

static inline double clock_us(clockid_t clock)
{
	struct timespec time = { 0 };

	clock_gettime(clock, &time);
	return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

/* A run of full redraws in this process: the CPU time of one, in microseconds. */
static inline double course_redraw(const struct course *course, stage_painter *paint, void *data)
{
	double start = clock_us(CLOCK_PROCESS_CPUTIME_ID);

	for (int frame = 1; frame <= course->frames; frame++)
		stage_paint(course->stage, course_view(course, frame), paint, data);
	return (clock_us(CLOCK_PROCESS_CPUTIME_ID) - start) / course->frames;
}
