/* libinput's calibration matrix, which maps a touch panel's axes onto its display. */
#pragma once

#include <sys/types.h>

#include "protocol/error.h"

/* From 0 to 1 across a panel. */
struct unit_point {
	double x, y;
};

/* x' = a x + b y + c, and y' = d x + e y + f. */
struct calibration {
	double a, b, c, d, e, f;
};

/* Six numbers, with white space or commas between them. */
bool calibration_parse(const char *text, struct calibration *calibration, struct error *error);

/* What udev has for that device, else the identity. If udev's is malformed, it fails with that. */
bool calibration_of_device(dev_t number, struct calibration *calibration, struct error *error);

struct unit_point calibration_apply(const struct calibration *calibration, struct unit_point point);

/* By what factor it enlarges areas. */
double calibration_area(const struct calibration *calibration);
