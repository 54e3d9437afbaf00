/* The daemon's frames: scrolls, jumps and animation. */
#include <poll.h>

#include "driver.h"

/* Frames after a jump that are not counted, in which each display buffer catches up with it. */
#define LEAD_IN 2
#define ANIMATION_MS 4
#define ANIMATION_FRAMES 40

static bool queue_steps(struct driver *driver, int count, struct error *error)
{
	for (int i = 0; i < count; i++) {
		if (!driver_step(driver, error))
			return false;
	}
	return true;
}

static bool line_up(struct driver *driver, int frames, struct cost *cost, struct error *error)
{
	return driver_jump(driver, course_frames(driver->course) - frames - LEAD_IN, error) &&
	       queue_steps(driver, LEAD_IN, error) && driver_start_cost(driver, cost, error);
}

static bool finish(struct driver *driver, int moves, struct cost *cost, struct error *error)
{
	if (!driver_end_cost(driver, cost, error))
		return false;
	/* The HUD may ask for a frame of its own. */
	return cost->frames == moves || (driver->setup->hud && cost->frames > moves) ||
	       fail(error, ERROR_INTERNAL, "%d moves made %d frames", moves, cost->frames);
}

static bool scroll(struct driver *driver, int frames, struct cost *cost, struct error *error)
{
	return line_up(driver, frames, cost, error) && queue_steps(driver, frames, error) &&
	       finish(driver, frames, cost, error);
}

bool driver_run_scroll(void *state, int frames, double *frame_us, struct error *error)
{
	struct cost cost;

	if (!scroll(state, frames, &cost, error))
		return false;
	*frame_us = cost.cpu_us / frames;
	return true;
}

static bool run_copied(void *state, int frames, double *percent, struct error *error)
{
	struct driver *driver = state;
	struct size size = driver->course->mode.size;
	struct cost cost;

	if (!scroll(driver, frames, &cost, error))
		return false;
	*percent = 100 * cost.pixels_copied / frames / size.width / size.height;
	return true;
}

/* A frame at a time, so as to read the daemon's clock between them. */
static bool run_worst(void *state, int frames, double *frame_us, struct error *error)
{
	struct driver *driver = state;
	struct cost cost;

	if (!line_up(driver, frames, &cost, error))
		return false;

	double before = cost.cpu_us;

	*frame_us = 0;
	for (int i = 0; i < frames; i++) {
		if (!driver_step(driver, error) || !remote_do(driver->remote, "wait", NULL, error))
			return false;

		double after = remote_cpu_us(driver->remote);

		*frame_us = MAX(*frame_us, after - before);
		before = after;
	}
	return finish(driver, frames, &cost, error);
}

/* Between the course's two ends, which share no pixel. */
static bool run_jumps(void *state, int frames, double *frame_us, struct error *error)
{
	struct driver *driver = state;
	int end = course_frames(driver->course);
	struct cost cost;

	if (!driver_jump(driver, frames % 2 ? 0 : end, error) ||
	    !driver_start_cost(driver, &cost, error))
		return false;
	for (int left = frames - 1; left >= 0; left--) {
		if (!driver_jump(driver, left % 2 ? 0 : end, error))
			return false;
	}
	if (!finish(driver, frames, &cost, error))
		return false;
	*frame_us = cost.cpu_us / frames;
	return true;
}

static bool animate(struct driver *driver, bool on, struct error *error)
{
	return remote_queue(driver->remote, "set", json_pack("{s:b}", "animate", on), error) &&
	       remote_do(driver->remote, "wait", NULL, error);
}

static bool run_animation(void *state, int frames, double *frame_us, struct error *error)
{
	struct driver *driver = state;
	struct cost cost;

	if (!driver_jump(driver, course_frames(driver->course) / 2, error) ||
	    !animate(driver, true, error))
		return false;
	poll(NULL, 0, 2 * LEAD_IN * ANIMATION_MS);
	if (!driver_start_cost(driver, &cost, error))
		return false;
	poll(NULL, 0, ANIMATION_FRAMES * ANIMATION_MS);
	if (!driver_end_cost(driver, &cost, error) || !animate(driver, false, error))
		return false;
	if (cost.frames == 0)
		return fail(error, ERROR_INTERNAL, "the animated tile made no frame");
	*frame_us = cost.cpu_us / cost.frames;
	return true;
}

/* A display has one master at a time, so there a daemon lasts for one run. */
static bool run_visit(void *state, int frames, double *frame_us, struct error *error)
{
	const struct driver *absent = state;
	struct driver *driver = driver_create(absent->course, absent->setup, error);

	if (!driver)
		return false;

	bool ok = driver_run_scroll(driver, frames, frame_us, error);

	driver_destroy(driver);
	return ok;
}

const struct runner runner_pan = {
	.name = "pan",
	.role = ROLE_PAN,
	.whole = true,
	.variant = &(const struct setup){ .present = "pan" },
	.create = driver_create,
	.run = driver_run_scroll,
	.capture = driver_capture,
	.destroy = driver_destroy,
};

const struct runner runner_copy = {
	.name = "copy",
	.role = ROLE_COPY,
	.variant = &(const struct setup){ .present = "copy" },
	.create = driver_create,
	.run = driver_run_scroll,
	.capture = driver_capture,
	.destroy = driver_destroy,
};

const struct runner runner_zoomed_out = {
	.name = "copy at zoom 0.5",
	.role = ROLE_ZOOMED_OUT,
	.variant = &(const struct setup){ .present = "copy", .zoom = 0.5, .side_factor = 2 },
	.create = driver_create,
	.run = driver_run_scroll,
	.destroy = driver_destroy,
};

const struct runner runner_zoomed_in = {
	.name = "copy at zoom 2",
	.role = ROLE_ZOOMED_IN,
	.variant = &(const struct setup){ .present = "copy", .zoom = 2 },
	.create = driver_create,
	.run = driver_run_scroll,
	.destroy = driver_destroy,
};

const struct runner runner_rotated = {
	.name = "copy, rotated by 90",
	.role = ROLE_ROTATED,
	.variant = &(const struct setup){ .present = "copy", .rotated = true },
	.create = driver_create,
	.run = driver_run_scroll,
	.destroy = driver_destroy,
};

const struct runner runner_hud = {
	.name = "pan with the HUD, % copied",
	.role = ROLE_HUD,
	.whole = true,
	.variant = &(const struct setup){ .present = "pan", .hud = true },
	.create = driver_create,
	.run = run_copied,
	.destroy = driver_destroy,
};

const struct runner runner_worst = {
	.name = "pan, worst frame",
	.role = ROLE_WORST,
	.whole = true,
	.variant = &(const struct setup){ .present = "pan" },
	.create = driver_create,
	.run = run_worst,
	.capture = driver_capture,
	.destroy = driver_destroy,
};

const struct runner runner_large = {
	.name = "pan, 100 times the cells",
	.role = ROLE_LARGE,
	.whole = true,
	.variant = &(const struct setup){ .present = "pan", .side_factor = 10 },
	.create = driver_create,
	.run = driver_run_scroll,
	.capture = driver_capture,
	.destroy = driver_destroy,
};

const struct runner runner_pan_jump = {
	.name = "pan, a jump",
	.role = ROLE_PAN_JUMP,
	.variant = &(const struct setup){ .present = "pan" },
	.create = driver_create,
	.run = run_jumps,
	.capture = driver_capture,
	.destroy = driver_destroy,
};

const struct runner runner_copy_jump = {
	.name = "copy, a jump",
	.role = ROLE_COPY_JUMP,
	.variant = &(const struct setup){ .present = "copy" },
	.create = driver_create,
	.run = run_jumps,
	.capture = driver_capture,
	.destroy = driver_destroy,
};

const struct runner runner_pan_animation = {
	.name = "pan, one animated tile",
	.role = ROLE_PAN_ANIMATION,
	.variant = &(const struct setup){ .present = "pan", .animation_ms = ANIMATION_MS },
	.create = driver_create,
	.run = run_animation,
	.destroy = driver_destroy,
};

const struct runner runner_copy_animation = {
	.name = "copy, one animated tile",
	.role = ROLE_COPY_ANIMATION,
	.variant = &(const struct setup){ .present = "copy", .animation_ms = ANIMATION_MS },
	.create = driver_create,
	.run = run_animation,
	.destroy = driver_destroy,
};

const struct runner runner_display_pan = {
	.name = "pan on the display",
	.role = ROLE_PAN,
	.whole = true,
	.variant = &(const struct setup){ .present = "pan", .on_display = true },
	.create = driver_create_absent,
	.run = run_visit,
	.destroy = driver_destroy,
};

const struct runner runner_display_copy = {
	.name = "copy on the display",
	.role = ROLE_COPY,
	.variant = &(const struct setup){ .present = "copy", .on_display = true },
	.create = driver_create_absent,
	.run = run_visit,
	.destroy = driver_destroy,
};
