/* The daemon at a display's own rate: a glide, an animated tile, a jump, and getting sharp. */
#include <poll.h>

#include "driver.h"

#define ANIMATION_MS 50

static bool per_frame(struct driver *driver, struct cost *cost, double *frame_us,
		      struct error *error)
{
	if (!driver_end_cost(driver, cost, error))
		return false;
	*frame_us = cost->cpu_us / cost->frames;
	return cost->frames > 0 || fail(error, ERROR_INTERNAL, "it made no frame");
}

/* It is as long as the margin, and so has its share of the copy that the margin's end brings. */
static bool run_glide(void *state, int frames, double *frame_us, struct error *error)
{
	struct driver *driver = state;
	const struct course *course = driver->course;
	struct cost cost;

	frames *= 2;
	return driver_start_cost(driver, &cost, error) &&
	       remote_queue(driver->remote, "scroll",
			    json_pack("{sisisi}", "dx", frames * course->step.x, "dy",
				      frames * course->step.y, "duration",
				      1000 * frames / course->mode.hz),
			    error) &&
	       remote_queue(driver->remote, "wait", NULL, error) &&
	       per_frame(driver, &cost, frame_us, error) && driver_jump(driver, 0, error) &&
	       remote_do(driver->remote, "wait", NULL, error);
}

static bool animate(struct driver *driver, bool on, struct error *error)
{
	return remote_queue(driver->remote, "set", json_pack("{sb}", "animate", on), error) &&
	       remote_do(driver->remote, "wait", NULL, error);
}

static bool run_animation(void *state, int frames, double *frame_us, struct error *error)
{
	struct driver *driver = state;
	struct cost cost;

	/* Each display buffer first catches up with the change of the setting. */
	return animate(driver, true, error) && poll(NULL, 0, 3 * ANIMATION_MS) == 0 &&
	       driver_start_cost(driver, &cost, error) && poll(NULL, 0, 16 * ANIMATION_MS) == 0 &&
	       per_frame(driver, &cost, frame_us, error) && animate(driver, false, error);
}

/* The jumps come at the course's rate, to a display that hardly keeps one waiting. */
static bool run_jumps(void *state, int frames, double *wall_us, struct error *error)
{
	struct driver *driver = state;
	int far = 3 * driver->course->mode.size.width / driver->course->step.x / 2;

	*wall_us = 0;
	for (int i = 0; i < frames; i++) {
		await_refresh(driver->course->mode.hz);

		double start = clock_us(CLOCK_MONOTONIC);

		if (!driver_jump(driver, i % 2 * far - far / 2, error) ||
		    !remote_do(driver->remote, "wait", NULL, error))
			return false;
		*wall_us += (clock_us(CLOCK_MONOTONIC) - start) / frames;
	}
	return true;
}

/* Takes over the parameters. Close in, the daemon drops all that it has reduced. */
static bool time_to_sharp(struct driver *driver, const char *method, json_t *params,
			  double *longest_us, struct error *error)
{
	bool ok = remote_queue(driver->remote, "zoom", json_pack("{si}", "factor", 1), error) &&
		  driver_jump(driver, 0, error) && remote_do(driver->remote, "wait", NULL, error);
	double start = clock_us(CLOCK_MONOTONIC);

	ok = ok && remote_queue(driver->remote, method, json_incref(params), error) &&
	     remote_do(driver->remote, "wait", NULL, error);
	json_decref(params);

	double time = clock_us(CLOCK_MONOTONIC) - start;

	*longest_us = MAX(*longest_us, time);
	return ok;
}

/* The longest. Each zoom is just before one at which a coarser level takes over. */
static bool run_sharp(void *state, int frames, double *wall_us, struct error *error)
{
	static const double zooms[] = { 0.26, 0.13, 0.065, 0.033, 0.0165 };

	*wall_us = 0;
	for (size_t i = 0; i < LENGTH(zooms); i++) {
		if (!time_to_sharp(state, "zoom", json_pack("{sf}", "factor", zooms[i]), wall_us,
				   error))
			return false;
	}
	return time_to_sharp(state, "fit", NULL, wall_us, error);
}

#define PACED(...)                                                                                 \
	.whole = true, .variant = &(const struct setup){ .present = "pan", __VA_ARGS__ },          \
	.create = driver_create, .destroy = driver_destroy

const struct runner runner_glide = { "a glide", ROLE_PAN, PACED(.zoom = 1), .run = run_glide };
const struct runner runner_slow_animation = { "one animated tile", ROLE_PAN_ANIMATION,
					      PACED(.animation_ms = ANIMATION_MS),
					      .run = run_animation };
const struct runner runner_timed_jump = { "a jump, by the wall clock", ROLE_PAN_JUMP,
					  PACED(.refresh_hz = FASTEST_HZ), .run = run_jumps };
const struct runner runner_sharp = { "to sharp, 500x500", ROLE_SHARP, PACED(.side = 500),
				     .run = run_sharp };
const struct runner runner_sharp_vast = { "to sharp, 4096x4096", ROLE_SHARP_VAST,
					  PACED(.side = 4096), .run = run_sharp };
