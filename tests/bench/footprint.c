#include "footprint.h"

#include <stdio.h>

#include "driver.h"
#include "verdict.h"

#define STARTS 5
#define LEG_FRAMES 60

static const struct trial {
	struct goal goal;
	struct setup setup;
	struct mode mode;
} trials[] = {
	{ { "resident MiB, pan, 1920x1080", AT_MOST, 53 },
	  { .present = "pan" },
	  { .size = { 1920, 1080 } } },
	{ { "resident MiB, pan, 800x480 in RGB565", AT_MOST, 21 },
	  { .present = "pan" },
	  { { 800, 480 }, .rgb565 = true } },
	{ { "resident MiB, copy, 800x480 in RGB565", AT_MOST, 21 },
	  { .present = "copy" },
	  { { 800, 480 }, .rgb565 = true } },
};

/* Pages count only once they are touched, so go far enough each way to touch the margins. */
static bool wander(struct remote *remote, struct error *error)
{
	static const struct offset legs[] = {
		{ 16, 16 }, { -16, -16 }, { -16, -16 }, { 16, 0 },
		{ 16, 0 },  { -16, 16 },  { -16, 16 },
	};

	if (!remote_queue(remote, "set", json_pack("{s:b}", "clamp", false), error))
		return false;
	for (size_t i = 0; i < LENGTH(legs) * LEG_FRAMES; i++) {
		struct offset by = legs[i / LEG_FRAMES];

		if (!remote_queue(remote, "scroll", json_pack("{s:i, s:i}", "dx", by.x, "dy", by.y),
				  error) ||
		    !remote_do(remote, "wait", NULL, error))
			return false;
	}
	return true;
}

static bool weigh(const struct site *site, const struct trial *trial, struct error *error)
{
	struct remote *remote = driver_launch(site, &trial->setup, trial->mode, NULL, error);
	double mib;
	bool ok = remote && wander(remote, error) && remote_resident_mib(remote, &mib, error);

	if (ok)
		verdict_print("demo", &trial->goal, mib);
	remote_destroy(remote);
	return ok;
}

static bool time_start(const struct site *site, double *ms, struct error *error)
{
	double start = clock_us(CLOCK_MONOTONIC);
	struct remote *remote = driver_launch(site, &trials->setup, trials->mode, NULL, error);
	bool ok = remote != NULL;

	*ms = (clock_us(CLOCK_MONOTONIC) - start) / 1e3;
	remote_destroy(remote);
	return ok;
}

bool footprint_measure(const struct site *site, struct error *error)
{
	double ms[STARTS];

	verdict_begin();
	for (size_t i = 0; i < LENGTH(trials); i++) {
		if (!weigh(site, &trials[i], error))
			return false;
	}
	for (int i = 0; i < STARTS; i++) {
		if (!time_start(site, &ms[i], error))
			return false;
	}
	printf("\nFrom exec to the first answer, with the demo: %.0f ms.\n", median(ms, STARTS));
	return true;
}
