#include "output/buffers.h"

#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "output/drm/modes.h"
#include "output/drm/panel_info.h"
#include "output/drm/panning.h"

#define DEFAULT_SIZE ((struct size){ 1920, 1080 })

void buffers_init(struct buffers *buffers, struct output *output,
		  const struct output_config *config)
{
	*buffers = (struct buffers){
		.output = output,
		.config = config,
		.format = config->format ? config->format : &pixel_formats[0],
	};
	output->size = config->mode.size.width ? config->mode.size : DEFAULT_SIZE;
	output->rotation = config->rotation;
	output->period = period_of(config->mode.hz);
}

void buffers_release(struct buffers *buffers)
{
	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		if (!buffers->scanout)
			surface_free(&buffers->output->buffers[i]);
		buffers->output->buffers[i] = (struct surface){ .format = buffers->format };
	}
	scanout_destroy(buffers->scanout);
	fbdev_destroy(buffers->fbdev);
	buffers->scanout = NULL;
	buffers->fbdev = NULL;
}

bool buffers_use_ram(struct buffers *buffers, struct error *error)
{
	struct output *output = buffers->output;
	struct size size = output->size;

	buffers_release(buffers);
	if (buffers->config->present == PRESENT_PAN)
		size = size_with_margin(size, (struct size){ INT32_MAX, INT32_MAX });
	snprintf(output->name, sizeof(output->name), "none");
	output->connected = false;
	for (int i = 0; i < OUTPUT_BUFFERS; i++) {
		if (!surface_alloc(&output->buffers[i], buffers->format, size)) {
			buffers_release(buffers);
			return fail_memory(error);
		}
	}
	return true;
}

static bool make_screen_buffers(struct scanout *scanout, struct error *error)
{
	return scanout_make_buffers(scanout, mode_size(&scanout->target.pipeline.mode), error);
}

static bool make_smaller_buffers(struct buffers *buffers)
{
	struct scanout *scanout = buffers->scanout;

	while (pipeline_step_down(&scanout->target.pipeline, scanout->card, buffers->config)) {
		if (make_screen_buffers(scanout, NULL))
			return true;
	}
	return false;
}

/* The error is that of the first try. */
static bool make_plain_buffers(struct buffers *buffers, struct error *error)
{
	struct error first;

	if (make_screen_buffers(buffers->scanout, &first) ||
	    (first.code == ERROR_LIMIT && make_smaller_buffers(buffers)))
		return true;
	*error = first;
	return false;
}

/* `error` comes in as the reason why panning failed. */
static bool fall_back(struct buffers *buffers, struct error *error)
{
	if (buffers->config->present == PRESENT_PAN) {
		error_locate(error, "--present pan");
		return false;
	}
	if (!make_plain_buffers(buffers, error))
		return false;
	if (strcmp(error->message, buffers->copy_reason.message) != 0)
		log_line("copying instead of panning: %s", error->message);
	buffers->copy_reason = *error;
	return true;
}

static bool make_buffers(struct buffers *buffers, struct error *error)
{
	if (!panning_is_wanted(buffers->scanout->card, buffers->config->present))
		return make_plain_buffers(buffers, error);
	return panning_make_buffers(buffers->scanout, error) || fall_back(buffers, error);
}

static void describe_output(struct buffers *buffers)
{
	const struct pipeline *pipeline = &buffers->scanout->target.pipeline;
	struct output *output = buffers->output;

	buffers->format = pipeline->format;
	snprintf(output->name, sizeof(output->name), "%s", pipeline->name);
	output->connected = true;
	output->size = mode_size(&pipeline->mode);
	output->rotation = pipeline->rotation;
	output->pixels_per_mm = pipeline->pixels_per_mm;
	output->period = period_of(mode_hz(&pipeline->mode));
	for (int i = 0; i < OUTPUT_BUFFERS; i++)
		output->buffers[i] = buffers->scanout->buffers[i].surface;
}

static void log_attachment(const struct buffers *buffers)
{
	const struct output *output = buffers->output;
	const struct pipeline *pipeline = &buffers->scanout->target.pipeline;
	const struct card *card = buffers->scanout->card;

	log_line("display: %s on %s (%s), %dx%d at %.2f Hz, %s, %s, %s", output->name, card->path,
		 card->driver, output->size.width, output->size.height, mode_hz(&pipeline->mode),
		 buffers->format->name, card->atomic ? "atomic" : "legacy",
		 output_pans(output) ? "pan" : "copy");
	for (size_t i = 0; i < LENGTH(pipeline->reasons); i++) {
		if (*pipeline->reasons[i].text)
			log_line("%s", pipeline->reasons[i].text);
	}
	if (output_pans(output) && !panning_is_trusted(card))
		log_line("%s is not known to pan; if the picture is wrong, use --present copy",
			 card->driver);
}

bool buffers_use_scanout(struct buffers *buffers, struct scanout *scanout, sd_event *loop,
			 const struct scanout_listener *listener, struct error *error)
{
	buffers_release(buffers);
	buffers->scanout = scanout;
	if (!make_buffers(buffers, error) || !scanout_start(scanout, loop, listener, error))
		return false;
	describe_output(buffers);
	log_attachment(buffers);
	return true;
}

bool buffers_use_fbdev(struct buffers *buffers, struct fbdev *fbdev, struct error *error)
{
	struct output *output = buffers->output;

	buffers->format = fbdev->format;
	output->size = fbdev->size;
	if (!buffers_use_ram(buffers, error) || !fbdev_start(fbdev, error)) {
		fbdev_destroy(fbdev);
		return false;
	}
	buffers->fbdev = fbdev;
	snprintf(output->name, sizeof(output->name), "%s", fbdev->name);
	output->connected = true;
	output->rotation = buffers->config->rotation;
	output->pixels_per_mm =
		panel_info_density(fbdev->variable.width, fbdev->variable.height, fbdev->size);
	output->period = period_of(fbdev_hz(fbdev));
	log_line("display: %s on %s (%.16s), %dx%d at %.2f Hz, %s, fbdev, copy", output->name,
		 fbdev->path, fbdev->fixed.id, output->size.width, output->size.height,
		 fbdev_hz(fbdev), buffers->format->name);
	if (!buffers->config->device)
		log_line(FBDEV_REASON);
	return true;
}

bool buffers_step_down(struct buffers *buffers, struct error *error)
{
	struct output *output = buffers->output;
	bool panned = output_pans(output);

	if (panned ? !fall_back(buffers, error)
		   : error->code != ERROR_LIMIT || !make_smaller_buffers(buffers))
		return false;
	describe_output(buffers);
	if (!panned)
		log_attachment(buffers);
	return true;
}
