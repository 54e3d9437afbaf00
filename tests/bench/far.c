#include "far.h"

#include "driver.h"
#include "verdict.h"

#define SIDE 4096
#define ROUNDS 7

static const struct goal frame_goal = { "fit on 4096x4096, worst frame / memcpy", UNDER, 10 };
static const struct goal sharp_goal = { "fit, time to sharp / fastest redraw", AT_MOST, 100 };
static const struct goal memory_goal = { "fit, growth in resident MiB", UNDER, 64 };

/* Close in, the daemon drops its reduced copies, so each round starts from nothing. */
static bool time_fit(struct remote *remote, double *worst_us, double *sharp_us, struct error *error)
{
	if (!remote_queue(remote, "zoom", json_pack("{s:i}", "factor", 1), error) ||
	    !remote_queue(remote, "wait", NULL, error) ||
	    !remote_do(remote, "stats", json_pack("{s:b}", "reset", true), error))
		return false;

	double start = clock_us(CLOCK_MONOTONIC);

	if (!remote_queue(remote, "fit", NULL, error) || !remote_queue(remote, "wait", NULL, error))
		return false;

	json_t *stats = remote_call(remote, "stats", NULL, error);
	bool ok = stats != NULL;

	*sharp_us = clock_us(CLOCK_MONOTONIC) - start;
	*worst_us = json_number_value(json_object_get(json_object_get(stats, "frame_us"), "max"));
	json_decref(stats);
	return ok;
}

static bool measure(const struct race *race, struct remote *remote, struct error *error)
{
	const char *scene = race->course->stage->name;
	double worst_us[ROUNDS], sharp_us[ROUNDS], before, growth = 0;

	if (!remote_resident_mib(remote, &before, error))
		return false;
	for (int i = 0; i < ROUNDS; i++) {
		double after;

		if (!time_fit(remote, &worst_us[i], &sharp_us[i], error) ||
		    !remote_resident_mib(remote, &after, error))
			return false;
		growth = MAX(growth, after - before);
	}
	verdict_print(scene, &frame_goal, median(worst_us, ROUNDS) / race_best(race, ROLE_MEMCPY));
	verdict_print(scene, &sharp_goal, median(sharp_us, ROUNDS) / race_best(race, ROLE_REDRAW));
	verdict_print(scene, &memory_goal, growth);
	return true;
}

bool far_measure(const struct race *race, struct error *error)
{
	struct setup setup = { .present = "copy", .side_factor = SIDE / race->course->plan->side };
	struct driver *driver = driver_create(race->course, &setup, error);

	if (!driver)
		return false;

	bool ok = measure(race, driver->remote, error);

	driver_destroy(driver);
	return ok;
}
