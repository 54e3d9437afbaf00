/* The display's backlight, through /sys/class/backlight. */
#pragma once

#include "output/output.h"

struct backlight_device {
	char path[256]; /* of its folder */
	int maximum;
};

/*
 * Chooses the one for that connector. Fails with ERROR_NOT_NOW if there is none that may be
 * written.
 */
bool backlight_find(struct backlight_device *device, const char *connector, struct error *error);

/* All zeroes has changed nothing. */
struct backlight {
	struct backlight_device device; /* with a maximum of 0 until it is found */
	char connector[64];		/* that it was chosen for */
	bool is_lowered, is_dark;
	int usual_level; /* from before it was lowered */
};

/* With LIGHT_LEFT_ALONE and not dark, it undoes any dimming and blanking. */
bool backlight_apply(struct backlight *backlight, const char *connector, struct light light,
		     bool dark, struct error *error);

/* If it was chosen for another connector, undoes those too, and has it chosen again. */
void backlight_release(struct backlight *backlight, const char *connector);
