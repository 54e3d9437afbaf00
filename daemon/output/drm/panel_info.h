/* What a connector tells of its panel as a thing: how it is mounted, and how large it is. */
#pragma once

#include "base/rotation.h"
#include "output/drm/card.h"

/* The turn that makes a picture upright. None if the kernel does not know. */
enum rotation panel_info_rotation(const struct card *card, const drmModeConnector *connector);

/* At a mode of that size. 0 if the panel gives no size, or one that cannot be true. */
double panel_info_pixels_per_mm(const drmModeConnector *connector, struct size pixels);
