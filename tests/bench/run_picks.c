/* Pipelined picks, and the floor for them: jansson alone on the same requests and replies. */
#include <string.h>

#include "art.h"
#include "driver.h"

#define PICKS 5000
/* Few enough to stay in the cache, as the daemon's one reply at a time does. */
#define SAMPLES 64
#define LINE_BYTES 1024

static const struct setup setup = { .present = "pan" };

static json_t *pick_params(const struct course *course, int i)
{
	struct size size = course->mode.size;

	return json_pack("{s:i, s:i}", "x", (int)(art_noise(i % SAMPLES, 0, 0) % size.width), "y",
			 (int)(art_noise(i % SAMPLES, 1, 0) % size.height));
}

static bool run_picks(void *state, int frames, double *pick_us, struct error *error)
{
	struct driver *driver = state;
	struct cost cost;

	if (!driver_start_cost(driver, &cost, error))
		return false;
	for (int i = 0; i < PICKS; i++) {
		if (!remote_queue(driver->remote, "pick", pick_params(driver->course, i), error))
			return false;
	}
	if (!driver_end_cost(driver, &cost, error))
		return false;
	*pick_us = cost.cpu_us / PICKS;
	return true;
}

struct sample {
	char *request;
	json_t *reply;
};

static void destroy_samples(void *state)
{
	struct sample *samples = state;

	for (int i = 0; i < SAMPLES; i++) {
		free(samples[i].request);
		json_decref(samples[i].reply);
	}
	free(samples);
}

static bool take_sample(struct driver *driver, int i, struct sample *sample, struct error *error)
{
	json_t *result = remote_call(driver->remote, "pick", pick_params(driver->course, i), error);
	int id = i * PICKS / SAMPLES;

	if (!result)
		return false;

	json_t *request = json_pack("{s:s, s:i, s:s, s:o}", "jsonrpc", "2.0", "id", id, "method",
				    "pick", "params", pick_params(driver->course, i));

	sample->request = json_dumps(request, JSON_COMPACT);
	sample->reply = json_pack("{s:s, s:i, s:o}", "jsonrpc", "2.0", "id", id, "result", result);
	json_decref(request);
	return (sample->request && sample->reply) || fail_memory(error);
}

static void *create_samples(const struct course *course, const void *variant, struct error *error)
{
	struct sample *samples = calloc(SAMPLES, sizeof(*samples));

	if (!samples)
		return no_memory(error);

	struct driver *driver = driver_create(course, variant, error);
	bool ok = driver != NULL;

	for (int i = 0; ok && i < SAMPLES; i++)
		ok = take_sample(driver, i, &samples[i], error);
	if (driver)
		driver_destroy(driver);
	if (ok)
		return samples;
	destroy_samples(samples);
	return NULL;
}

static bool run_jansson(void *state, int frames, double *pick_us, struct error *error)
{
	const struct sample *samples = state;
	double start = own_cpu_us();
	char line[LINE_BYTES];

	for (int i = 0; i < PICKS; i++) {
		const struct sample *sample = &samples[i % SAMPLES];
		json_t *request = json_loadb(sample->request, strlen(sample->request), 0, NULL);

		if (!request)
			return fail_memory(error);
		json_decref(request);
		if (!json_dumpb(sample->reply, line, sizeof(line), JSON_COMPACT))
			return fail_memory(error);
	}
	*pick_us = (own_cpu_us() - start) / PICKS;
	return true;
}

const struct runner runner_picks = {
	.name = "a pipelined pick",
	.role = ROLE_PICKS,
	.variant = &setup,
	.create = driver_create,
	.run = run_picks,
	.destroy = driver_destroy,
};

const struct runner runner_jansson = {
	.name = "a pick, jansson alone",
	.role = ROLE_JANSSON,
	.variant = &setup,
	.create = create_samples,
	.run = run_jansson,
	.destroy = destroy_samples,
};
