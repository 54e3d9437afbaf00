/*
 * An output on a DRM display or a framebuffer. It is either attached to one, or detached, with
 * buffers in RAM and no device open. When the display is unplugged, fails or is switched to another
 * console, the output detaches, and attaches again when that may work. The exceptions are a refusal
 * to pan and a lack of memory: the output then asks less until the next attachment.
 */
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/timer.h"
#include "output/backlight.h"
#include "output/buffers.h"
#include "output/console.h"
#include "output/hotplug.h"

#define FLIP_TIMEOUT (5 * USEC_PER_SEC)
/* A commit is busy while the kernel is at another, such as the console's. */
#define BUSY_FLIP_RETRY (4 * USEC_PER_MSEC)
#define BUSY_FLIP_TRIES 50
/* A monitor that has slept can take this long after the signal to say that it is there. */
#define WAKING_TIME (3 * USEC_PER_SEC)
#define LIGHT_RETRY (2 * USEC_PER_SEC)
/* No event says that another master has left, so a busy card is tried again after this time. */
#define BUSY_RETRY USEC_PER_SEC
#define FREE_CARD_RETRY (USEC_PER_SEC / 4)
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
	bool is_held;	     /* by another program */
	int holders_console; /* the one that was in front when that was last seen */
	bool was_free;	     /* at the last look since then */
	size_t panel_count;  /* when it attached */
	bool starting;	     /* the display that was there at the start has shown no frame yet */

	struct light light;
	struct backlight backlight;
	bool is_light_dark;	    /* the backlight is what blanks it now */
	struct error light_failure; /* the last that was logged */

	bool is_off, owes_probe;
	usec_t awake_time;

	sd_event_source *flip_done, *flip_failed, *retry, *ram_retry, *light_retry;
	struct flip flip;
	int busy_count; /* of tries at that flip, if it is to be tried again */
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
	display->busy_count = 0;
	display->is_off = display->owes_probe = false;
	display->awake_time = 0;
	if (listener->replaced)
		listener->replaced(listener->data);
}

/* The backlight */

/* Another program or console gets it undimmed. */
static void apply_light(struct display *display)
{
	struct light light = display->output.is_taken ? LIGHT_LEFT_ALONE : display->light;
	bool dark = light.blanks && display->output.blanked;
	struct error error = { 0 };
	bool ok = backlight_apply(&display->backlight, display->output.name, light, dark, &error);

	if (!ok && strcmp(error.message, display->light_failure.message) != 0)
		log_line("%s", error.message);
	display->light_failure = error;
	display->is_light_dark = ok && dark;
	/*
	 * Its driver may be loaded later. It also sends an event for each write, so none is
	 * watched.
	 */
	timer_set(display->light_retry, ok ? USEC_NEVER : clock_now() + LIGHT_RETRY);
}

static int on_light_retry(sd_event_source *source, usec_t time, void *data)
{
	apply_light(data);
	return 0;
}

static bool display_check_backlight(struct output *output, struct error *error)
{
	return backlight_find(&(struct backlight_device){ 0 }, output->name, error);
}

static void display_set_light(struct output *output, struct light light)
{
	struct display *display = (struct display *)output;
	bool changes_blanking = light.blanks != display->light.blanks && output->blanked;

	display->light = light;
	apply_light(display);
	if (changes_blanking)
		output->listener.blanking_changed(output->listener.data);
}

/* Detaching and attaching */

static void update_taken(struct display *display)
{
	const struct console_listener *listener = &display->output.console_listener;
	bool is_taken = display->switched_away || display->is_held;

	if (is_taken == display->output.is_taken)
		return;
	display->output.is_taken = is_taken;
	apply_light(display);
	if (listener->switched)
		listener->switched(listener->data, !is_taken);
}

static bool is_attached(const struct display *display)
{
	return display->buffers.scanout || display->buffers.fbdev;
}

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

	if (display->switched_away != in_front)
		return;
	display->switched_away = !in_front;
	if (in_front)
		rescan(display);
	else if (is_attached(display))
		detach(display);
	update_taken(display);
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

static bool names_fbdev(const struct output_config *config)
{
	return config->device && fbdev_is_path(config->device);
}

/*
 * `error` comes in as what is wrong with the cards, and stays unless a framebuffer has more to say.
 */
static struct fbdev *find_fbdev(const struct output_config *config, struct error *error)
{
	struct error why;

	if (!names_fbdev(config) &&
	    (config->device || config->connector || error->code != ERROR_NO_SUCH))
		return NULL;

	struct fbdev *fbdev = fbdev_find(config, &why);
	struct error of_cards = *error;

	if (!fbdev && config->device)
		*error = why;
	else if (!fbdev && why.code != ERROR_NO_SUCH)
		error_set(error, why.code, "%s; %s", of_cards.message, why.message);
	return fbdev;
}

static void plan_retry(struct display *display, const struct error *reason)
{
	if (reason->code == ERROR_NOT_NOW)
		timer_set(display->retry,
			  clock_now() + (display->was_free ? FREE_CARD_RETRY : BUSY_RETRY));
	/* No event says when a card may be opened, or when descriptors are free again. */
	else if (reason->code && reason->code != ERROR_NO_SUCH && reason->code != ERROR_INVALID)
		retry_later(display);
}

/*
 * A desktop lets go of the card while another console is in front, and takes it again afterwards.
 * So a card that was held is left alone on a third console, and is taken only when it has been free
 * twice running, since it is also free for a moment during a switch.
 */
static struct scanout *find_scanout(struct display *display, struct error *error)
{
	int front = console_front_number();
	bool was_free = display->was_free;

	display->was_free = false;
	if (display->is_held && front != display->holders_console &&
	    front != console_own_number()) {
		*error = display->reported;
		return NULL;
	}

	struct scanout *scanout = scanout_find(&display->config, error);

	if (!scanout && error->code == ERROR_NOT_NOW)
		display->holders_console = front;
	if (!scanout || !display->is_held || was_free)
		return scanout;
	scanout_destroy(scanout);
	display->was_free = true;
	*error = display->reported;
	return NULL;
}

/*
 * Having no display is no failure: this fails only on a fatal refusal. A framebuffer that is
 * attached yields to a card, also to one that another program has.
 */
static bool attach(struct display *display, struct error *error)
{
	const struct scanout_listener listener = { on_scanout_flipped, on_scanout_broken, display };
	const struct output_config *config = &display->config;

	*error = (struct error){ 0 };
	display->panel_count = pipeline_count_panels();

	struct scanout *scanout = names_fbdev(config) ? NULL : find_scanout(display, error);

	if (!scanout && display->buffers.fbdev) {
		if (error->code != ERROR_NOT_NOW) {
			plan_retry(display, error);
			return true;
		}
		detach(display);
	}

	struct fbdev *fbdev = scanout ? NULL : find_fbdev(config, error);

	display->is_held = !scanout && !fbdev && error->code == ERROR_NOT_NOW;
	if (!scanout && !fbdev) {
		if (refusal_is_fatal(display) && names_fbdev(config))
			return false;
		display->starting = false;
		report(display, error);
		plan_retry(display, error);
	} else if (scanout ? buffers_use_scanout(&display->buffers, scanout, display->loop,
						 &listener, error)
			   : buffers_use_fbdev(&display->buffers, fbdev, error)) {
		take_console(display);
		backlight_release(&display->backlight, display->output.name);
		apply_light(display);
		display->reported = (struct error){ 0 };
		announce_buffers(display);
	} else if (refusal_is_fatal(display)) {
		return false;
	} else {
		detach_and_retry(display, error);
	}
	update_taken(display);
	return true;
}

/*
 * Some monitors say that they are unplugged when they lose the signal. Closing the card would light
 * the console and wake them, again and again. So the probe waits until the display is on.
 */
static bool puts_probe_off(struct display *display)
{
	display->owes_probe = (display->is_off || clock_now() < display->awake_time) &&
			      card_answers(display->buffers.scanout->card);
	if (display->owes_probe && !display->is_off)
		timer_set(display->retry, display->awake_time);
	return display->owes_probe;
}

static bool check_scanout(struct display *display, struct error *error)
{
	const struct scanout *scanout = display->buffers.scanout;
	const struct output_config *config = &display->config;

	if (puts_probe_off(display))
		return true;
	/* A panel's driver can be loaded after that of HDMI. */
	if (!scanout->target.pipeline.is_built_in && !config->connector && !config->device &&
	    pipeline_count_panels() > display->panel_count)
		return fail(error, ERROR_NO_SUCH, "a built-in panel has appeared");
	return pipeline_check(&scanout->target.pipeline, scanout->card, config, error);
}

static void rescan(void *data)
{
	struct display *display = data;
	const struct buffers *buffers = &display->buffers;
	struct error error;

	timer_set(display->retry, USEC_NEVER);
	if (display->switched_away)
		return;
	if (is_attached(display) && !(buffers->scanout ? check_scanout(display, &error)
						       : fbdev_check(buffers->fbdev, &error))) {
		report(display, &error);
		detach(display);
	}
	if (!buffers->scanout)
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
	if (!display->is_off && buffers_step_down(&display->buffers, error)) {
		announce_buffers(display);
	} else if (refusal_is_fatal(display)) {
		log_line("%s", error->message);
		sd_event_exit(display->loop, EXIT_FAILURE);
	} else {
		detach_and_retry(display, error);
	}
}

static void try_flip(struct display *display)
{
	const struct buffers *buffers = &display->buffers;
	const struct flip *flip = &display->flip;
	enum commit_result result = COMMIT_SHOWN;

	display->failure.code = 0;
	if (buffers->scanout)
		result = scanout_flip(buffers->scanout, flip, display->is_off, &display->failure);
	if (buffers->fbdev)
		fbdev_show(buffers->fbdev, &display->output.buffers[flip->buffer], flip->damage,
			   display->is_off);
	display->flip_time = clock_now();
	display->busy_count = result == COMMIT_BUSY && display->busy_count < BUSY_FLIP_TRIES
				      ? display->busy_count + 1
				      : 0;

	switch (result) {
	case COMMIT_SHOWN:
		display->starting = false;
		timer_set(display->flip_done, next_tick(display));
		break;
	case COMMIT_QUEUED:
		/* A card that vanishes sends no event, and poll() says nothing of it. */
		timer_set(display->flip_failed, display->flip_time + FLIP_TIMEOUT);
		break;
	case COMMIT_BUSY:
		timer_set(display->flip_failed, display->flip_time + BUSY_FLIP_RETRY);
		break;
	case COMMIT_FAILED:
		timer_set(display->flip_failed, display->flip_time);
		break;
	}
}

static int on_flip_failed(sd_event_source *source, usec_t time, void *data)
{
	struct display *display = data;

	if (display->busy_count > 0)
		try_flip(display);
	else if (display->failure.code)
		on_commit_refused(display, &display->failure);
	else
		on_scanout_broken(display);
	return 0;
}

/* Without a backlight that works, it is the display that goes off. */
static void display_flip(struct output *output, const struct flip *flip)
{
	struct display *display = (struct display *)output;
	bool was_off = display->is_off;

	if (display->light.blanks && output->blanked != display->is_light_dark)
		apply_light(display);
	display->is_off = output->blanked && !display->is_light_dark;
	if (was_off && !display->is_off && display->owes_probe) {
		display->awake_time = clock_now() + WAKING_TIME;
		timer_set(display->retry, display->awake_time);
	}
	display->flip = *flip;
	try_flip(display);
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

	backlight_release(&display->backlight, "");
	/*
	 * The console draws over a framebuffer's old picture. But it must come before a card's next
	 * master.
	 */
	if (display->buffers.fbdev)
		buffers_release(&display->buffers);
	console_destroy(display->console);
	buffers_release(&display->buffers);
	hotplug_destroy(display->hotplug);
	sd_event_source_disable_unref(display->flip_done);
	sd_event_source_disable_unref(display->flip_failed);
	sd_event_source_disable_unref(display->retry);
	sd_event_source_disable_unref(display->ram_retry);
	sd_event_source_disable_unref(display->light_retry);
	free(display);
}

static const struct output_backend backend = {
	.flip = display_flip,
	.switch_console = display_switch_console,
	.check_backlight = display_check_backlight,
	.set_light = display_set_light,
	.destroy = display_destroy,
};

static bool create_timers(struct display *display, struct error *error)
{
	display->flip_done = timer_add(display->loop, on_flip_done, display, error);
	display->flip_failed = timer_add(display->loop, on_flip_failed, display, error);
	display->retry = timer_add(display->loop, on_retry, display, error);
	display->ram_retry = timer_add(display->loop, on_ram_retry, display, error);
	display->light_retry = timer_add(display->loop, on_light_retry, display, error);
	return display->light_retry && display->flip_done && display->flip_failed &&
	       display->retry && display->ram_retry;
}

struct output *output_create_display(sd_event *loop, const struct output_config *config,
				     struct error *error)
{
	if (config->device && !names_fbdev(config) && !card_check_path(config->device, error))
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
		.light = LIGHT_LEFT_ALONE,
		.retry_delay = FIRST_RETRY,
	};
	buffers_init(&display->buffers, &display->output, &display->config);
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
