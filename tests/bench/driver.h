/* The real daemon on a course, driven over its socket and charged for all of its CPU time. */
#pragma once

#include "remote.h"
#include "runner.h"

/* The fastest display that the daemon imagines, so that a run spends little time waiting. */
#define FASTEST_HZ 10000

struct setup {
	const char *present;
	bool on_display; /* in the display's own mode, rather than headless in the course's */
	bool hud;
	bool rotated;	/* by 90 degrees */
	bool rgb565;	/* whatever the course has */
	double zoom;	/* 0 is 1 */
	int refresh_hz; /* 0 is that of the course */
	/* Any of these gives it a generated map of its own. */
	int side_factor, side;
	int animation_ms;
};

struct driver {
	const struct course *course;
	const struct setup *setup;
	struct stage *own_stage;
	struct remote *remote;
};

/* What a stretch of frames took. */
struct cost {
	int frames;
	double cpu_us, pixels_copied;
};

/* Starts a daemon, and waits for its first answer. With no map it shows the demo. */
struct remote *driver_launch(const struct site *site, const struct setup *setup, struct mode mode,
			     const char *map, struct error *error);

/* A runner's calls, whose variant is a `struct setup`. */
void *driver_create(const struct course *course, const void *variant, struct error *error);
bool driver_run_scroll(void *state, int frames, double *frame_us, struct error *error);
bool driver_capture(void *state, struct picture *picture, struct error *error);
void driver_destroy(void *state);

/* With no daemon, for a runner that starts one in each run. */
void *driver_create_absent(const struct course *course, const void *variant, struct error *error);

/* Each queues one frame: at that point of the course, or one step further on. */
bool driver_jump(struct driver *driver, int frame, struct error *error);
bool driver_step(struct driver *driver, struct error *error);

/* Both first wait for all that is queued. */
bool driver_start_cost(struct driver *driver, struct cost *cost, struct error *error);
bool driver_end_cost(struct driver *driver, struct cost *cost, struct error *error);
