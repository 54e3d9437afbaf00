/* Reads from a connector how its display is mounted, and the display's physical size. */
#pragma once

#include "base/rotation.h"
#include "output/drm/card.h"

/* The rotation that makes a picture upright. ROTATE_0 if the kernel does not know. */
enum rotation panel_info_rotation(const struct card *card, const drmModeConnector *connector);

/* The density at a mode of that size. 0 if the display gives no size, or an impossible one. */
double panel_info_pixels_per_mm(const drmModeConnector *connector, struct size pixels);

/* The same from a size in millimetres. */
double panel_info_density(uint32_t width, uint32_t height, struct size pixels);
