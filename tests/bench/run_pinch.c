/* The daemon's frames while two fingers spread and close. */
#include <math.h>

#include "driver.h"

/* A `wait` would await sharp pixels, so the fingers keep their own time: two moves a frame. */
#define REFRESH_HZ 200
#define MOVE_MS 2
#define MOVES 80
#define REST_SPREAD 400

static bool touch(struct driver *driver, const char *phase, double spread, struct error *error)
{
	struct size size = driver->course->mode.size;

	for (int slot = 0; slot < 2; slot++) {
		json_t *params = json_pack("{s:s, s:f, s:i, s:i}", "phase", phase, "x",
					   size.width / 2.0 + (slot - 0.5) * spread, "y",
					   size.height / 2, "slot", slot);

		if (!remote_queue(driver->remote, "touch", params, error))
			return false;
	}
	return true;
}

static bool read_zoom(struct driver *driver, double *zoom, struct error *error)
{
	json_t *camera =
		remote_call(driver->remote, "wait", json_pack("{s:i}", "max", MOVE_MS), error);
	bool ok = camera != NULL;

	*zoom = json_number_value(json_object_get(camera, "zoom"));
	json_decref(camera);
	return ok;
}

/* From zoom 1 in to 2, out to 1/2, and back. */
static bool pinch(struct driver *driver, struct error *error)
{
	double zoom, least = 1, most = 1;

	for (int i = 1; i <= MOVES; i++) {
		if (!touch(driver, "move", REST_SPREAD * exp2(sin(2 * M_PI * i / MOVES)), error) ||
		    !read_zoom(driver, &zoom, error))
			return false;
		least = fmin(least, zoom);
		most = fmax(most, zoom);
	}
	return most > 3 * least || fail(error, ERROR_INTERNAL, "the fingers hardly zoomed");
}

static bool run(void *state, int frames, double *frame_us, struct error *error)
{
	struct driver *driver = state;
	struct cost cost;

	if (!remote_queue(driver->remote, "zoom", json_pack("{s:i}", "factor", 1), error) ||
	    !driver_jump(driver, course_frames(driver->course) / 2, error) ||
	    !touch(driver, "down", REST_SPREAD, error) ||
	    !driver_start_cost(driver, &cost, error) || !pinch(driver, error) ||
	    !driver_end_cost(driver, &cost, error))
		return false;
	*frame_us = cost.cpu_us / cost.frames;
	return touch(driver, "up", REST_SPREAD, error) &&
	       remote_do(driver->remote, "wait", NULL, error);
}

const struct runner runner_pinch = {
	.name = "copy, a pinch",
	.role = ROLE_PINCH,
	.whole = true,
	.variant = &(const struct setup){ .present = "copy", .refresh_hz = REFRESH_HZ },
	.create = driver_create,
	.run = run,
	.destroy = driver_destroy,
};
