/* What `calibrate` shows: a target and a line of text, on a backdrop that hides all else. */
#pragma once

#include "render/overlays.h"

void calibration_screen_update(struct overlays *overlays, const struct scene *scene);
