/*
 * An output on a DRM display. It is either attached, with the card's buffers, or detached, with
 * buffers in RAM and no card open. When the display is unplugged, fails or is switched to another
 * console, the output detaches, and attaches again when that may work. The one exception is a
 * refusal to pan: the output then copies until the next attachment.
 */
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/timer.h"
#include "output/drm/buffers.h"
#include "output/drm/console.h"
#include "output/drm/hotplug.h"

#define FLIP_TIMEOUT (5 * USEC_PER_SEC)
/* No event says that another master has left, so a busy card is tried again after this time. */
#define BUSY_RETRY USEC_PER_SEC
#define RAM_RETRY USEC_PER_SEC
/* After failures, the wait doubles from the first to the last. */
#define FIRST_RETRY (USEC_PER_SEC / 4)
#define LAST_RETRY (32 * USEC_PER_SEC)

struct display {
	struct output output;
	sd_event *loop;
	struct output_config config;

	struct buffers buffers;
	struct console *console; /* from the first attachment on, if we may have it */
	struct hotplug *hotplug;
	bool console_asked, switched_away;
	bool starting; /* the display that was there at the start has shown no frame yet */

	sd_event_source *flip_done, *flip_failed, *retry, *ram_retry;
	usec_t flip_time, retry_delay;
	struct error failure;  /* the reason, if `flip_failed` fires */
	struct error reported; /* the last reason for having no display that was logged */
};

static void rescan(void *data);

static void announce_buffers(struct display *display)
{
	const struct output_listener *listener = &display->output.listener;

	timer_set(display->flip_done, USEC_NEVER);
	timer_set(display->flip_failed, USEC_NEVER);
	if (listener->replaced)
		listener->replaced(listener->data);
}

/* Detaching and attaching */

static void report(struct display *display, const struct error *reason)
{
	if (strcmp(reason->message, display->reported.message) != 0)
		log_line("no display: %s", reason->message);
	display->reported = *reason;
}

static void retry_later(struct display *display)
{
	timer_set(display->retry, clock_now() + display->retry_delay);
	display->retry_delay = MIN(display->retry_delay * 2, LAST_RETRY);
}

static void detach(struct display *display)
{
	struct error error;

	display->starting = false;
	if (!buffers_use_ram(&display->buffers, &error)) {
		log_line("nowhere to draw: %s; trying again", error.message);
		timer_set(display->ram_retry, clock_now() + RAM_RETRY);
	}
	announce_buffers(display);
}

static int on_ram_retry(sd_event_source *source, usec_t time, void *data)
{
	struct display *display = data;
	struct error error;

	if (output_has_buffers(&display->output))
		return 0;
	if (buffers_use_ram(&display->buffers, &error))
		announce_buffers(display);
	else
		timer_set(source, clock_now() + RAM_RETRY);
	return 0;
}

static void detach_and_retry(struct display *display, const struct error *reason)
{
	report(display, reason);
	retry_later(display);
	detach(display);
}

static void on_console_switched(void *data, bool in_front)
{
	struct display *display = data;
	const struct console_listener *listener = &display->output.console_listener;

	if (display->switched_away != in_front)
		return;
	display->switched_away = !in_front;
	if (in_front)
		rescan(display);
	else if (display->buffers.scanout)
		detach(display);
	if (listener->switched)
		listener->switched(listener->data, in_front);
}

/* The console is kept while the display is away, so that no text shows when it comes back. */
static void take_console(struct display *display)
{
	struct error error;

	if (display->console_asked)
		return;
	display->console_asked = true;
	display->console = console_create(display->loop, on_console_switched, display, &error);
	if (!display->console)
		log_line("leaving the console as it is: %s", error.message);
}

/* The end of the period in which the flip was made. It paces frames when there is no vblank. */
static usec_t next_tick(const struct display *display)
{
	return (display->flip_time / display->output.period + 1) * display->output.period;
}

/* The flip is reported through a timer, so that other work can run between two frames. */
static void on_scanout_flipped(void *data, usec_t vblank)
{
	struct display *display = data;
	usec_t now = clock_now();

	display->retry_delay = FIRST_RETRY;
	timer_set(display->flip_failed, USEC_NEVER);
	timer_set(display->flip_done, vblank ? MIN(vblank, now) : MAX(next_tick(display), now));
}

static void on_scanout_broken(void *data)
{
	struct display *display = data;
	struct error error;

	error_set(&error, ERROR_INTERNAL, "%s has stopped answering",
		  display->buffers.scanout->card->path);
	detach_and_retry(display, &error);
}

/* A refused --present is fatal only at startup, when the user is there to see the error. */
static bool refusal_is_fatal(const struct display *display)
{
	return display->starting && display->config.present == PRESENT_PAN;
}

/* Having no display is no failure: this fails only on a fatal refusal. */
static bool attach(struct display *display, struct error *error)
{
	const struct scanout_listener listener = { on_scanout_flipped, on_scanout_broken, display };
	struct scanout *scanout = scanout_find(&display->config, error);

	if (!scanout) {
		display->starting = false;
		report(display, error);
		if (error->code == ERROR_NOT_NOW)
			timer_set(display->retry, clock_now() + BUSY_RETRY);
		/* No event says when a card may be opened, or when descriptors are free again. */
		else if (error->code != ERROR_NO_SUCH && error->code != ERROR_INVALID)
			retry_later(display);
		return true;
	}
	if (!buffers_use_scanout(&display->buffers, scanout, display->loop, &listener, error)) {
		if (refusal_is_fatal(display))
			return false;
		detach_and_retry(display, error);
		return true;
	}
	take_console(display);
	display->reported = (struct error){ 0 };
	announce_buffers(display);
	return true;
}

static void rescan(void *data)
{
	struct display *display = data;
	const struct scanout *scanout = display->buffers.scanout;
	struct error error;

	timer_set(display->retry, USEC_NEVER);
	if (display->switched_away)
		return;
	if (scanout) {
		if (pipeline_check(&scanout->target.pipeline, scanout->card, &display->config,
				   &error))
			return;
		report(display, &error);
		detach(display);
	}
	attach(display, &error);
}

static int on_retry(sd_event_source *source, usec_t time, void *data)
{
	rescan(data);
	return 0;
}

/* Flips */

static int on_flip_done(sd_event_source *source, usec_t time, void *data)
{
	struct output *output = data;

	output->listener.flipped(output->listener.data, time);
	return 0;
}

static void on_commit_refused(struct display *display, struct error *error)
{
	const struct output *output = &display->output;

	if (output_pans(output) && !output->blanked &&
	    buffers_stop_panning(&display->buffers, error)) {
		announce_buffers(display);
	} else if (refusal_is_fatal(display)) {
		log_line("%s", error->message);
		sd_event_exit(display->loop, EXIT_FAILURE);
	} else {
		detach_and_retry(display, error);
	}
}

static int on_flip_failed(sd_event_source *source, usec_t time, void *data)
{
	struct display *display = data;

	if (display->failure.code)
		on_commit_refused(display, &display->failure);
	else
		on_scanout_broken(display);
	return 0;
}

static void display_flip(struct output *output, const struct flip *flip)
{
	struct display *display = (struct display *)output;
	enum commit_result result = COMMIT_SHOWN;

	display->failure.code = 0;
	if (display->buffers.scanout)
		result = scanout_flip(display->buffers.scanout, flip, output->blanked,
				      &display->failure);
	display->flip_time = clock_now();

	switch (result) {
	case COMMIT_SHOWN:
		display->starting = false;
		timer_set(display->flip_done, next_tick(display));
		break;
	case COMMIT_QUEUED:
		/* A card that vanishes sends no event, and poll() says nothing of it. */
		timer_set(display->flip_failed, display->flip_time + FLIP_TIMEOUT);
		break;
	case COMMIT_FAILED:
		timer_set(display->flip_failed, display->flip_time);
		break;
	}
}

/* The output */

static void display_switch_console(struct output *output, int number)
{
	struct display *display = (struct display *)output;

	if (display->console)
		console_switch(display->console, number);
}

static void display_destroy(struct output *output)
{
	struct display *display = (struct display *)output;

	/* Text mode takes the display from any master, so set it before the next one comes. */
	console_destroy(display->console);
	buffers_release(&display->buffers);
	hotplug_destroy(display->hotplug);
	sd_event_source_disable_unref(display->flip_done);
	sd_event_source_disable_unref(display->flip_failed);
	sd_event_source_disable_unref(display->retry);
	sd_event_source_disable_unref(display->ram_retry);
	free(display);
}

static const struct output_backend backend = {
	.flip = display_flip,
	.switch_console = display_switch_console,
	.destroy = display_destroy,
};

static bool create_timers(struct display *display, struct error *error)
{
	display->flip_done = timer_add(display->loop, on_flip_done, display, error);
	display->flip_failed = timer_add(display->loop, on_flip_failed, display, error);
	display->retry = timer_add(display->loop, on_retry, display, error);
	display->ram_retry = timer_add(display->loop, on_ram_retry, display, error);
	return display->flip_done && display->flip_failed && display->retry && display->ram_retry;
}

struct output *output_create_display(sd_event *loop, const struct output_config *config,
				     struct error *error)
{
	if (config->device && !card_check_path(config->device, error))
		return NULL;

	struct display *display = malloc(sizeof(*display));
	struct error warning;

	if (!display)
		return no_memory(error);
	*display = (struct display){
		.output.backend = &backend,
		.loop = loop,
		.config = *config,
		.starting = true,
		.retry_delay = FIRST_RETRY,
	};
	buffers_init(&display->buffers, &display->output, config);
	if (!create_timers(display, error) || !buffers_use_ram(&display->buffers, error)) {
		display_destroy(&display->output);
		return NULL;
	}
	/* Listen before the first scan, so that no display is missed in between. */
	display->hotplug = hotplug_create(loop, rescan, display, &warning);
	if (!display->hotplug)
		log_line("%s", warning.message);
	if (attach(display, error))
		return &display->output;
	display_destroy(&display->output);
	return NULL;
}
