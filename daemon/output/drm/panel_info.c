#include "output/drm/panel_info.h"

#include <math.h>

/* Pixels per mm range from a 4 m wall at 1920x1080 to more than any phone has. */
#define LEAST_DENSITY 0.45
#define MOST_DENSITY 35.0
/* A 4:3 mode on a 16:9 display is stretched by a third. */
#define MOST_STRETCH 1.4

enum rotation panel_info_rotation(const struct card *card, const drmModeConnector *connector)
{
	/* The kernel's Normal, Upside Down, Left Side Up and Right Side Up. */
	static const enum rotation turns[] = { ROTATE_0, ROTATE_180, ROTATE_270, ROTATE_90 };
	uint64_t value = card_property(card, connector->connector_id, "panel orientation").value;

	return value < LENGTH(turns) ? turns[value] : ROTATE_0;
}

/* Televisions and projectors put their aspect ratio where the size belongs. */
static bool is_only_a_ratio(uint32_t width, uint32_t height)
{
	for (uint32_t scale = 1; scale <= 100; scale *= 10)
		if (width == 16 * scale && (height == 9 * scale || height == 10 * scale))
			return true;
	return false;
}

double panel_info_density(uint32_t width, uint32_t height, struct size pixels)
{

	if (!width || !height || is_only_a_ratio(width, height))
		return 0;

	/* Compare the long sides, because a rotated display may give its size as mounted. */
	double along = (double)MAX(pixels.width, pixels.height) / MAX(width, height);
	double across = (double)MIN(pixels.width, pixels.height) / MIN(width, height);
	double least = fmin(along, across), most = fmax(along, across);

	if (least < LEAST_DENSITY || most > MOST_DENSITY || most > least * MOST_STRETCH)
		return 0;
	return sqrt(along * across);
}

double panel_info_pixels_per_mm(const drmModeConnector *connector, struct size pixels)
{
	return panel_info_density(connector->mmWidth, connector->mmHeight, pixels);
}
