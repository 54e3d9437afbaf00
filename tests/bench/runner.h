/* One way to put a scrolling stage on a screen. To add one, write these calls and list it. */
#pragma once

#include "generated.h"
#include "screen.h"
#include "timing.h"

/* Where things are. */
struct site {
	const char *tilepand;
	const char *directory; /* for the daemons' maps and sockets */
};

/* What every runner is asked to do. The step may change between runs. */
struct course {
	const struct site *site;
	const struct stage *stage;
	const struct stage_plan *plan; /* NULL unless the stage is generated */
	struct mode mode;
	struct offset step; /* a frame: right and down */
	int length;	    /* in pixels to the right */
	bool is_brief;	    /* only pictures count, so fewer markers will do */
};

static inline int course_frames(const struct course *course)
{
	return course->length / course->step.x;
}

/* The map pixel at the screen's top left after so many steps. The course crosses the middle. */
static inline struct offset course_corner(const struct course *course, int frame)
{
	struct offset center = course->stage->center;
	struct size size = course->mode.size;
	int steps = frame - course_frames(course) / 2;

	return (struct offset){ center.x - size.width / 2 + steps * course->step.x,
				center.y - size.height / 2 + steps * course->step.y };
}

/* Of the runners in one role, the fastest counts. */
enum role {
	ROLE_PAN,
	ROLE_COPY,
	ROLE_REUSE,
	ROLE_REDRAW,
	ROLE_MEMCPY,
	ROLE_HUD,
	ROLE_WORST,
	ROLE_PAN_JUMP,
	ROLE_COPY_JUMP,
	ROLE_PAN_ANIMATION,
	ROLE_COPY_ANIMATION,
	ROLE_LARGE,
	ROLE_ZOOMED_OUT,
	ROLE_ZOOMED_IN,
	ROLE_ROTATED,
	ROLE_PINCH,
	ROLE_PAN_MARKER,
	ROLE_COPY_MARKER,
	ROLE_PAN_CROWD,
	ROLE_COPY_CROWD,
	ROLE_UNSEEN,
	ROLE_ADD_FEW,
	ROLE_ADD_MANY,
	ROLE_PICKS,
	ROLE_JANSSON,
	ROLE_WAKE,
	ROLE_STRIPS,
	ROLE_SHARP,
	ROLE_SHARP_VAST,
	ROLE_ROTATED_CROWD,
	ROLE_RGB565_CROWD,
	ROLE_STANDING_CROWD,
};

struct runner {
	const char *name;
	enum role role;
	bool whole;	     /* its frames differ in cost, so a run is never cut short */
	const void *variant; /* for create() */
	/* Returns the state that the other calls take, or NULL. */
	void *(*create)(const struct course *course, const void *variant, struct error *error);
	/*
	 * Shows so many frames, the last at the course's end. The result is the CPU time of one in
	 * microseconds, unless the name says otherwise.
	 */
	bool (*run)(void *state, int frames, double *result, struct error *error);
	/*
	 * Copies the last frame into a picture of the screen's size. NULL if it has none to show.
	 */
	bool (*capture)(void *state, struct picture *picture, struct error *error);
	/* How many levels its picture may be from tilepan's. NULL is 0. */
	int (*tolerance)(const void *state);
	void (*destroy)(void *state);
};

extern const struct runner runner_pan, runner_copy, runner_hud, runner_worst, runner_large;
extern const struct runner runner_pan_jump, runner_copy_jump;
extern const struct runner runner_pan_animation, runner_copy_animation;
extern const struct runner runner_zoomed_out, runner_zoomed_in, runner_rotated, runner_pinch;
extern const struct runner runner_pan_marker, runner_copy_marker, runner_pan_crowd,
	runner_copy_crowd;
extern const struct runner runner_unseen, runner_add_few, runner_add_many;
extern const struct runner runner_display_pan, runner_display_copy;
extern const struct runner runner_rotated_crowd, runner_rgb565_crowd, runner_standing_crowd;
extern const struct runner runner_glide, runner_timed_jump, runner_slow_animation, runner_sharp,
	runner_sharp_vast;
extern const struct runner runner_wake, runner_strips;
extern const struct runner runner_picks, runner_jansson;
extern const struct runner runner_memcpy, runner_memcpy_flipping;
extern const struct runner runner_sdl, runner_sdl_rle, runner_pixman;
extern const struct runner runner_reuse_sdl, runner_reuse_sdl_rle, runner_reuse_pixman;

#define BASELINE_RUNNERS                                                                           \
	&runner_reuse_sdl, &runner_reuse_sdl_rle, &runner_reuse_pixman, &runner_sdl,               \
		&runner_sdl_rle, &runner_pixman, &runner_memcpy, &runner_memcpy_flipping
