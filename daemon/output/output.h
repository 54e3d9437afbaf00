/* Where frames go: two buffers, flipped at the display's rate. With no display they are in RAM. */
#pragma once

#include <math.h>
#include <systemd/sd-event.h>

#include "base/clock.h"
#include "base/region.h"
#include "base/rotation.h"
#include "gfx/surface.h"
#include "protocol/error.h"

#define OUTPUT_MAX_SIDE 8192
#define OUTPUT_BUFFERS 2

/* Zeroes stand for "any". */
struct mode {
	struct size size;
	double hz;
	bool is_preferred; /* the one that the display prefers, whatever its rate */
};

/* The time from one frame to the next. A rate of 0 stands for 60 Hz. */
static inline usec_t period_of(double hz)
{
	return (usec_t)ceil(USEC_PER_SEC / (hz > 0 ? hz : 60));
}

enum present {
	PRESENT_AUTO,
	PRESENT_COPY, /* buffers of the screen's size */
	PRESENT_PAN,  /* larger ones, of which the display shows a part */
};

struct output_config {
	enum present present;
	bool has_rotation; /* else it follows the display's orientation */
	enum rotation rotation;
	struct mode mode;
	const struct pixel_format *format; /* NULL for the best */
	const char *device, *connector;	   /* NULL for the first with a display */
};

/* Only `blanking_changed` may be called from within an output call. The loop calls the rest. */
struct output_listener {
	/* The last flip is on the display since `time`, and the next one may be made. */
	void (*flipped)(void *data, usec_t time);
	/*
	 * The buffers are new, so any field of the output may have changed. What they held is gone,
	 * and a flip that was under way is not reported.
	 */
	void (*replaced)(void *data);
	/* Asks for a flip, even of the same picture: only a flip turns a display off or on. */
	void (*blanking_changed)(void *data);
	void *data;
};

/* Is told when `is_taken` changes. */
struct console_listener {
	void (*switched)(void *data, bool in_front); /* may be NULL */
	void *data;
};

enum window_phase {
	WINDOW_DOWN,
	WINDOW_MOVE,
	WINDOW_UP,
};

/* Receives a window's input. The mouse is one more finger while its left button is down. */
struct window_listener {
	void (*touch)(void *data, enum window_phase phase, int slot, struct screen_point point,
		      usec_t time);
	/* Positive is away from the user. */
	void (*wheel)(void *data, double notches, struct screen_point point, usec_t time);
	void (*key)(void *data, unsigned evdev_code, bool down, usec_t time);
	/* No release will be reported for the fingers and keys that are down. */
	void (*unfocused)(void *data, usec_t time);
	void (*closed)(void *data);
	void *data;
};

/* What is wanted of the backlight. */
struct light {
	double brightness; /* from 0 to 1; NaN leaves it as it is */
	bool may_dim, is_dimmed;
	bool blanks; /* it goes dark in place of the display */
};

#define LIGHT_LEFT_ALONE ((struct light){ .brightness = NAN })

static inline bool light_needs_backlight(struct light light)
{
	return !isnan(light.brightness) || light.may_dim || light.blanks;
}

struct flip {
	int buffer;	      /* it may be the one on display */
	struct offset source; /* its pixel that goes to the screen's top left */
	/* In the buffer: all that differs from what the display shows. NULL if anything may. */
	const struct region *damage;
};

struct output {
	const struct output_backend *backend;
	struct output_listener listener; /* the renderer fills this in */
	struct console_listener console_listener;

	char name[64]; /* "headless", "window", a connector's name, "fb0", or "none" */
	bool connected;
	bool blanked; /* flips go on completing, but show nothing */
	/* Another program or console has the display, and so the input devices too. */
	bool is_taken;
	struct size size;
	enum rotation rotation; /* by which the picture must be turned to be upright */
	double pixels_per_mm;	/* 0 if unknown */
	usec_t period;
	struct surface buffers[OUTPUT_BUFFERS]; /* perhaps write-combined: slow to read */
};

struct output_backend {
	void (*flip)(struct output *output, const struct flip *flip);
	void (*switch_console)(struct output *output, int number); /* may be NULL */
	/* Both are NULL if it can have no backlight. */
	bool (*check_backlight)(struct output *output, struct error *error);
	void (*set_light)(struct output *output, struct light light);
	void (*destroy)(struct output *output);
};

/* False while there is neither a display nor RAM for them. `replaced` follows when there is. */
static inline bool output_has_buffers(const struct output *output)
{
	return output->buffers[0].pixels != NULL;
}

/*
 * The size of buffers for panning. With a quarter more on each axis, a steady scroll copies the
 * screen once per quarter screen. The margin shrinks to fit `limit`, or is dropped if too small.
 */
static inline struct size size_with_margin(struct size screen, struct size limit)
{
	const int32_t least = 64;
	int32_t across = MIN(MAX(screen.width / 4, least), limit.width - screen.width);
	int32_t down = MIN(MAX(screen.height / 4, least), limit.height - screen.height);

	return (struct size){ screen.width + (across >= least ? across : 0),
			      screen.height + (down >= least ? down : 0) };
}

static inline bool output_pans(const struct output *output)
{
	struct size buffer = output->buffers[0].size;

	return buffer.width > output->size.width || buffer.height > output->size.height;
}

/*
 * Buffers in RAM, paced by a timer. The mode has a size. With $TILEPAN_CHECK_FLIPS set, it aborts
 * if a pixel on display is written, or if one changes outside a flip's damage.
 */
struct output *output_create_headless(sd_event *loop, const struct output_config *config,
				      struct error *error);

/*
 * A DRM display or a framebuffer, now or whenever one appears. It fails only on a config that can
 * never work. The config's strings must outlive it. It takes SIGUSR1 and SIGUSR2, which other
 * threads must block.
 */
struct output *output_create_display(sd_event *loop, const struct output_config *config,
				     struct error *error);

/* The same as a headless one, but shown on the desktop. Fails without one, or without SDL2. */
struct output *output_create_window(sd_event *loop, const struct output_config *config,
				    const struct window_listener *listener, struct error *error);

/* Only one flip may be pending. It cannot fail: `flipped` or `replaced` follows. */
static inline void output_flip(struct output *output, const struct flip *flip)
{
	output->backend->flip(output, flip);
}

/* The setting applies to whichever display is attached, now or later. */
static inline void output_set_blanked(struct output *output, bool blanked)
{
	if (output->blanked == blanked)
		return;
	output->blanked = blanked;
	output->listener.blanking_changed(output->listener.data);
}

/* Fails with ERROR_NOT_NOW if there is none that may be written. */
static inline bool output_check_backlight(struct output *output, struct error *error)
{
	if (output->backend->check_backlight)
		return output->backend->check_backlight(output, error);
	return fail(error, ERROR_NOT_NOW, "there is no backlight with --%s", output->name);
}

/* It applies as soon as there is a backlight. */
static inline void output_set_light(struct output *output, struct light light)
{
	if (output->backend->set_light)
		output->backend->set_light(output, light);
}

static inline void output_switch_console(struct output *output, int number)
{
	if (output->backend->switch_console)
		output->backend->switch_console(output, number);
}

static inline void output_destroy(struct output *output)
{
	if (output)
		output->backend->destroy(output);
}
