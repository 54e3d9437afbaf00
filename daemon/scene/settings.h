/* The settings that `set` changes. Their names, ranges and defaults are in the command table. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/geometry.h"
#include "protocol/error.h"

struct optional_color {
	bool set;
	uint32_t argb; /* not premultiplied */
};

enum filter {
	FILTER_AUTO,
	FILTER_NEAREST,
	FILTER_SMOOTH,
};

/* A number that is null is NaN. */
struct settings {
	bool clamp;
	struct optional_color background;
	double drag_gain;
	double key_speed;
	bool keys;
	bool hud, attribution, declutter;
	struct sides inset;
	bool animate;
	double min_zoom, max_zoom;
	bool has_max_zoom; /* else that is the default, which a plan may go past */
	enum filter filter;
	bool gestures, fling;
	double idle_after, idle_blank; /* in milliseconds */
	json_t *home;		       /* a place, or NULL */
	double home_zoom;
	json_t *font; /* a string */
	double brightness, idle_dim;
	enum {
		BLANK_BY_DISPLAY,
		BLANK_BY_BACKLIGHT
	} blank_by;
};

bool settings_init(struct settings *settings, struct error *error);
void settings_clear(struct settings *settings);

/*
 * Takes the members of an object that params_check() has passed; or none, if they clash with each
 * other or with a screen of that size. The size may be empty.
 */
bool settings_update(struct settings *settings, const json_t *changes, struct size screen,
		     struct error *error);
bool settings_check_inset(const struct settings *settings, struct size screen, struct error *error);

/* A new object with every setting, or NULL without memory. */
json_t *settings_to_json(const struct settings *settings);

/* The name of one of these changes that needs a backlight, or NULL. */
const char *settings_backlight_user(const json_t *changes);
