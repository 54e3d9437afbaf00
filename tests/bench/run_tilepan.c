/* The real daemon, headless, driven over its socket and charged for all of its CPU time. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/base64.h"
#include "remote.h"
#include "runner.h"
#include "tmx.h"

/* The fastest display that the daemon imagines, so that a run spends little time waiting. */
#define REFRESH_HZ 10000

struct driver {
	const struct course *course;
	struct remote *remote;
};

static struct remote *start_daemon(const struct course *course, struct error *error)
{
	char map[PATH_MAX], socket[PATH_MAX], mode[64];

	snprintf(map, sizeof(map), "%s/%s.tmx", course->directory, course->stage->plan->name);
	snprintf(socket, sizeof(socket), "%s/%d.sock", course->directory, (int)getpid());
	snprintf(mode, sizeof(mode), "%dx%d@%d", course->screen.width, course->screen.height,
		 REFRESH_HZ);

	const char *argv[] = {
		course->tilepand, "--socket", socket, "--headless", mode, map, NULL
	};

	return tmx_save(course->stage, map, error) ? remote_create(argv, socket, error) : NULL;
}

static void *create(const struct course *course, struct error *error)
{
	struct driver *driver = calloc(1, sizeof(*driver));

	if (!driver)
		return no_memory(error);
	*driver = (struct driver){ course, start_daemon(course, error) };
	if (driver->remote)
		return driver;
	free(driver);
	return NULL;
}

static void destroy(void *state)
{
	struct driver *driver = state;

	remote_destroy(driver->remote);
	free(driver);
}

/* How many frames were shown since the last call, once all that is queued has been done. */
static bool count_frames(struct remote *remote, int *frames, struct error *error)
{
	json_t *stats = remote_call(remote, "stats", json_pack("{s:b}", "reset", true), error);

	if (!stats)
		return false;
	*frames = (int)json_number_value(json_object_get(stats, "frames"));
	json_decref(stats);
	return true;
}

/* The `wait` keeps this move from merging with the next one into a single frame. */
static bool queue_move(struct remote *remote, const char *method, json_t *params,
		       struct error *error)
{
	return remote_queue(remote, method, params, error) &&
	       remote_queue(remote, "wait", NULL, error);
}

static bool run(void *state, double *frame_us, struct error *error)
{
	const struct driver *driver = state;
	const struct course *course = driver->course;
	struct remote *remote = driver->remote;
	struct rect first = course_view(course, 0);
	json_t *corner = json_pack("{s:i, s:i}", "x", first.x0, "y", first.y0);
	int frames;

	if (!queue_move(remote, "scroll-to", corner, error) ||
	    !count_frames(remote, &frames, error))
		return false;
	for (int i = 0; i < course->frames; i++) {
		json_t *step = json_pack("{s:i, s:i}", "dx", course->step.x, "dy", course->step.y);

		if (!queue_move(remote, "scroll", step, error))
			return false;
	}

	double start = clock_us(remote_clock(remote));

	if (!count_frames(remote, &frames, error))
		return false;
	if (frames != course->frames)
		return fail(error, ERROR_INTERNAL, "%d scrolls made %d frames", course->frames,
			    frames);
	*frame_us = (clock_us(remote_clock(remote)) - start) / frames;
	return true;
}

static bool decode(const json_t *text, struct picture *picture, struct error *error)
{
	struct base64_decoder decoder = { 0 };
	size_t length = json_string_length(text), size;
	uint8_t *png = malloc(length + 1);

	if (!png)
		return fail_memory(error);

	bool ok = base64_decode(&decoder, json_string_value(text), length, png, &size)
			  ? picture_decode(picture, png, size, error)
			  : fail(error, ERROR_INVALID, "the screenshot is not base64");

	free(png);
	return ok;
}

static bool capture(void *state, struct picture *picture, struct error *error)
{
	const struct driver *driver = state;
	json_t *shot = remote_call(driver->remote, "screenshot", NULL, error);
	bool ok = shot && decode(json_object_get(shot, "png"), picture, error);

	json_decref(shot);
	return ok;
}

const struct runner runner_tilepan = {
	.name = "tilepan",
	.role = ROLE_TILEPAN,
	.create = create,
	.run = run,
	.capture = capture,
	.destroy = destroy,
};
