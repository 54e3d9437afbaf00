/* libinput's calibration matrix, which maps a touchscreen's axes onto its display. */
#pragma once

#include <sys/types.h>

#include "input/touch.h"
#include "protocol/error.h"

/* x' = a x + b y + c, and y' = d x + e y + f. */
struct calibration {
	double a, b, c, d, e, f;
};

/* Six numbers, with white space or commas between them. */
bool calibration_parse(const char *text, struct calibration *calibration, struct error *error);

/* Whether calibration_parse() would take its numbers. */
bool calibration_is_valid(const struct calibration *calibration);

/* Gives udev's matrix for that device, or else the identity. Fails if udev's is malformed. */
bool calibration_of_device(dev_t number, struct calibration *calibration, struct error *error);

struct unit_point calibration_apply(const struct calibration *calibration, struct unit_point point);

/* The factor by which the matrix enlarges areas. */
double calibration_area(const struct calibration *calibration);
