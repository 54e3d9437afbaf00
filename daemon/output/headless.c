/* An output with no display. Its flips complete at the ticks of a simulated display. */
#include "output/headless.h"

#include <stdlib.h>

#include "base/timer.h"
#include "output/flip_check.h"

static int on_vblank(sd_event_source *source, usec_t time, void *data)
{
	struct output *output = data;

	output->listener.flipped(output->listener.data, time);
	return 0;
}

void headless_flip(struct output *output, const struct flip *flip)
{
	struct headless *headless = (struct headless *)output;

	if (headless->check)
		flip_check_verify(headless->check, output, flip);
	timer_set(headless->vblank, (clock_now() / output->period + 1) * output->period);
}

void headless_clear(struct headless *headless)
{
	sd_event_source_disable_unref(headless->vblank);
	for (int i = 0; i < OUTPUT_BUFFERS; i++)
		surface_free(&headless->output.buffers[i]);
	flip_check_destroy(headless->check);
}

static void headless_destroy(struct output *output)
{
	headless_clear((struct headless *)output);
	free(output);
}

static const struct output_backend backend = {
	.flip = headless_flip,
	.destroy = headless_destroy,
};

bool headless_init(struct headless *headless, sd_event *loop, const struct output_config *config,
		   struct error *error)
{
	const struct pixel_format *format = config->format ? config->format : &pixel_formats[0];
	struct output *output = &headless->output;

	*output = (struct output){
		.backend = &backend,
		.name = "headless",
		.connected = true,
		.size = config->mode.size,
		.rotation = config->rotation,
		.period = period_of(config->mode.hz),
	};
	headless->vblank = timer_add(loop, on_vblank, output, error);

	bool ok = headless->vblank != NULL;
	struct size size = output->size;

	if (config->present == PRESENT_PAN)
		size = size_with_margin(size, (struct size){ INT32_MAX, INT32_MAX });

	for (int i = 0; ok && i < OUTPUT_BUFFERS; i++)
		ok = surface_alloc(&output->buffers[i], format, size) || fail_memory(error);
	if (ok && getenv("TILEPAN_CHECK_FLIPS")) {
		headless->check = flip_check_create(output, error);
		ok = headless->check != NULL;
	}
	return ok;
}

struct output *output_create_headless(sd_event *loop, const struct output_config *config,
				      struct error *error)
{
	struct headless *headless = calloc(1, sizeof(*headless));

	if (!headless)
		return no_memory(error);
	if (headless_init(headless, loop, config, error))
		return &headless->output;
	headless_destroy(&headless->output);
	return NULL;
}
