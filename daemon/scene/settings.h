/* The settings that `set` changes. Their names, ranges and defaults are in the command table. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "protocol/error.h"

struct optional_color {
	bool set;
	uint32_t argb; /* not premultiplied */
};

struct settings {
	bool clamp;
	struct optional_color background;
	double drag_gain;
	double key_speed;
	bool hud;
	bool animate;
};

bool settings_init(struct settings *settings, struct error *error);

/* Takes the members of an object that params_check() has passed. */
void settings_update(struct settings *settings, const json_t *changes);

/* A new object with every setting, or NULL without memory. */
json_t *settings_to_json(const struct settings *settings);
