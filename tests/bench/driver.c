#include "driver.h"

#include <stdio.h>
#include <unistd.h>

#include "protocol/base64.h"

struct remote *driver_launch(const struct site *site, const struct setup *setup, struct mode mode,
			     const char *map, struct error *error)
{
	char socket[PATH_MAX], log[PATH_MAX], headless[64];
	const char *argv[24] = {
		site->tilepand,
		"--socket",
		socket,
		"--present",
		setup->present,
		"--input",
		"none",
		"--set",
		setup->hud ? "hud=true" : "hud=false",
		/* The baselines draw still tiles. */
		"--set",
		map ? "animate=false" : "animate=true",
	};
	const char **word = argv;
	int hz = setup->refresh_hz ? setup->refresh_hz : mode.hz;

	mode.rgb565 |= setup->rgb565;
	while (*word)
		word++;
	if (!setup->on_display) {
		*word++ = "--headless";
		*word++ = headless;
		*word++ = "--format";
		*word++ = mode_format(mode);
	}
	if (setup->rotated) {
		*word++ = "--rotate";
		*word++ = "90";
	}
	*word = map;
	snprintf(socket, sizeof(socket), "%s/%d.sock", site->directory, (int)getpid());
	snprintf(log, sizeof(log), "%s/tilepand.log", site->directory);
	snprintf(headless, sizeof(headless), "%dx%d@%d", mode.size.width, mode.size.height,
		 hz ? hz : FASTEST_HZ);

	struct remote *remote = remote_create(argv, socket, log, error);

	if (remote && !remote_do(remote, "status", NULL, error)) {
		remote_destroy(remote);
		remote = NULL;
	}
	/* Once it answers it is done with the name, which the next daemon takes too. */
	unlink(socket);
	return remote;
}

static const struct stage *stage_of(const struct driver *driver)
{
	return driver->own_stage ? driver->own_stage : driver->course->stage;
}

static bool choose_stage(struct driver *driver, struct error *error)
{
	const struct setup *setup = driver->setup;

	if (!setup->side_factor && !setup->side && !setup->animation_ms)
		return true;

	struct stage_plan plan = *driver->course->plan;

	plan.side = setup->side ? setup->side : plan.side * MAX(setup->side_factor, 1);
	plan.animation_ms = setup->animation_ms;
	driver->own_stage = generated_create(&plan, driver->course->site->directory, error);
	return driver->own_stage != NULL;
}

static double zoom_of(const struct driver *driver)
{
	return driver->setup->zoom > 0 ? driver->setup->zoom : 1;
}

void *driver_create(const struct course *course, const void *variant, struct error *error)
{
	struct driver *driver = calloc(1, sizeof(*driver));

	if (!driver)
		return no_memory(error);
	*driver = (struct driver){ .course = course, .setup = variant };
	if (choose_stage(driver, error))
		driver->remote = driver_launch(course->site, driver->setup, course->mode,
					       stage_of(driver)->path, error);
	/* Once it answers, it has loaded the map, and takes no time from another's run. */
	if (driver->remote &&
	    remote_queue(driver->remote, "zoom", json_pack("{s:f}", "factor", zoom_of(driver)),
			 error) &&
	    remote_do(driver->remote, "wait", NULL, error))
		return driver;
	driver_destroy(driver);
	return NULL;
}

void *driver_create_absent(const struct course *course, const void *variant, struct error *error)
{
	struct driver *absent = calloc(1, sizeof(*absent));

	if (!absent)
		return no_memory(error);
	*absent = (struct driver){ .course = course, .setup = variant };
	return absent;
}

void driver_destroy(void *state)
{
	struct driver *driver = state;

	remote_destroy(driver->remote);
	stage_destroy(driver->own_stage);
	free(driver);
}

/* The `wait` keeps this move from merging with the next one into a single frame. */
static bool queue_move(struct driver *driver, const char *method, json_t *params,
		       struct error *error)
{
	return remote_queue(driver->remote, method, params, error) &&
	       remote_queue(driver->remote, "wait", NULL, error);
}

bool driver_jump(struct driver *driver, int frame, struct error *error)
{
	struct course course = *driver->course;

	course.stage = stage_of(driver);

	struct offset to = course_corner(&course, frame), center = course.stage->center;
	double x = center.x + (to.x - center.x) / zoom_of(driver);
	double y = center.y + (to.y - center.y) / zoom_of(driver);

	return queue_move(driver, "scroll-to", json_pack("{s:f, s:f}", "x", x, "y", y), error);
}

bool driver_step(struct driver *driver, struct error *error)
{
	struct offset by = driver->course->step;

	return queue_move(driver, "scroll", json_pack("{s:i, s:i}", "dx", by.x, "dy", by.y), error);
}

bool driver_start_cost(struct driver *driver, struct cost *cost, struct error *error)
{
	if (!remote_do(driver->remote, "stats", json_pack("{s:b}", "reset", true), error))
		return false;
	*cost = (struct cost){ .cpu_us = remote_cpu_us(driver->remote) };
	return true;
}

bool driver_end_cost(struct driver *driver, struct cost *cost, struct error *error)
{
	json_t *stats = remote_call(driver->remote, "stats", NULL, error);

	if (!stats)
		return false;
	cost->cpu_us = remote_cpu_us(driver->remote) - cost->cpu_us;
	cost->frames = (int)json_number_value(json_object_get(stats, "frames"));
	cost->pixels_copied = json_number_value(json_object_get(stats, "pixels_copied"));
	json_decref(stats);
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

bool driver_capture(void *state, struct picture *picture, struct error *error)
{
	const struct driver *driver = state;
	json_t *shot = remote_call(driver->remote, "screenshot", NULL, error);
	bool ok = shot && decode(json_object_get(shot, "png"), picture, error);

	json_decref(shot);
	return ok;
}
