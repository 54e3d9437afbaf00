#include "output/drm/buffers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "output/drm/modes.h"
#include "output/drm/panning.h"
#include "output/pan_margin.h"

#define DEFAULT_SIZE ((struct size){ 1920, 1080 })
#define DEFAULT_HZ 60

static usec_t period_of(double hz)
{
	return (usec_t)ceil(USEC_PER_SEC / hz);
}

void backing_init(struct backing *backing, struct output *output,
		  const struct output_config *config)
{
	*backing = (struct backing){
		.output = output,
		.present = config->present,
		.format = config->format ? config->format : &pixel_formats[0],
	};
	output->size = config->mode.size.width ? config->mode.size : DEFAULT_SIZE;
	output->rotation = config->rotation;
	output->period = period_of(config->mode.hz > 0 ? config->mode.hz : DEFAULT_HZ);
}

void backing_release(struct backing *backing)
{
	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		if (!backing->scanout)
			surface_free(&backing->output->buffers[i]);
		backing->output->buffers[i] = (struct surface){ .format = backing->format };
	}
	scanout_destroy(backing->scanout);
	backing->scanout = NULL;
}

bool backing_use_ram(struct backing *backing, struct error *error)
{
	struct output *output = backing->output;
	struct size size = output->size;

	backing_release(backing);
	if (backing->present == PRESENT_PAN)
		size = size_with_margin(size, (struct size){ INT32_MAX, INT32_MAX });
	snprintf(output->name, sizeof(output->name), "none");
	output->connected = false;
	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		if (!surface_alloc(&output->buffers[i], backing->format, size)) {
			backing_release(backing);
			return fail_memory(error);
		}
	}
	return true;
}

static bool make_plain_buffers(struct scanout *scanout, struct error *error)
{
	return scanout_make_buffers(scanout, mode_size(&scanout->target.pipeline.mode), error);
}

/* `error` comes in as the reason why panning failed. */
static bool fall_back(struct backing *backing, struct error *error)
{
	if (backing->present == PRESENT_PAN) {
		error_locate(error, "--present pan");
		return false;
	}
	if (!make_plain_buffers(backing->scanout, error))
		return false;
	if (strcmp(error->message, backing->excuse.message) != 0)
		log_line("copying instead of panning: %s", error->message);
	backing->excuse = *error;
	return true;
}

static bool make_buffers(struct backing *backing, struct error *error)
{
	if (!panning_is_wanted(backing->scanout->card, backing->present))
		return make_plain_buffers(backing->scanout, error);
	return panning_make_buffers(backing->scanout, error) || fall_back(backing, error);
}

static void describe_output(struct backing *backing)
{
	const struct pipeline *pipeline = &backing->scanout->target.pipeline;
	struct output *output = backing->output;

	backing->format = pipeline->format;
	snprintf(output->name, sizeof(output->name), "%s", pipeline->name);
	output->connected = true;
	output->size = mode_size(&pipeline->mode);
	output->rotation = pipeline->rotation;
	output->pixels_per_mm = pipeline->pixels_per_mm;
	output->period = period_of(mode_hz(&pipeline->mode));
	for (int i = 0; i < OUTPUT_BUFFERS; i++)
		output->buffers[i] = backing->scanout->buffers[i].surface;
}

static void log_attachment(const struct backing *backing)
{
	const struct output *output = backing->output;
	const struct card *card = backing->scanout->card;

	log_line("display: %s on %s (%s), %dx%d at %.2f Hz, %s, %s, %s", output->name, card->path,
		 card->driver, output->size.width, output->size.height,
		 mode_hz(&backing->scanout->target.pipeline.mode), backing->format->name,
		 card->atomic ? "atomic" : "legacy", output_pans(output) ? "pan" : "copy");
	if (output_pans(output) && !panning_is_trusted(card))
		log_line("%s is not known to pan; if the picture is wrong, use --present copy",
			 card->driver);
}

bool backing_use_scanout(struct backing *backing, struct scanout *scanout, sd_event *loop,
			 const struct scanout_listener *listener, struct error *error)
{
	backing_release(backing);
	backing->scanout = scanout;
	if (!make_buffers(backing, error) || !scanout_start(scanout, loop, listener, error))
		return false;
	describe_output(backing);
	log_attachment(backing);
	return true;
}

bool backing_stop_panning(struct backing *backing, struct error *error)
{
	if (!fall_back(backing, error))
		return false;
	describe_output(backing);
	return true;
}
