#include "output/drm/modes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define ASSUMED_HZ 60
/* People say 60 for a rate of 59.94, and for a display's 60.4. */
#define HZ_TOLERANCE 0.5

double mode_hz(const drmModeModeInfo *mode)
{
	double hz = mode->clock * 1000.0 / MAX(mode->htotal, 1) / MAX(mode->vtotal, 1);

	if (mode->flags & DRM_MODE_FLAG_INTERLACE)
		hz *= 2;
	if (mode->flags & DRM_MODE_FLAG_DBLSCAN)
		hz /= 2;
	hz /= MAX(mode->vscan, 1);
	/* SPI displays have no timings. Their modes give a clock of 1 kHz, to pass validation. */
	return hz >= 1 ? hz : ASSUMED_HZ;
}

static bool suits(const drmModeModeInfo *mode, struct mode wanted)
{
	struct size size = mode_size(mode);

	if (MIN(size.width, size.height) < 1 || MAX(size.width, size.height) > OUTPUT_MAX_SIDE)
		return false;
	if (wanted.size.width &&
	    (size.width != wanted.size.width || size.height != wanted.size.height))
		return false;
	return wanted.hz <= 0 || fabs(mode_hz(mode) - wanted.hz) <= HZ_TOLERANCE;
}

/* Lower is better: progressive first, then the nearest rate, then the display's preference. */
static double penalty(const drmModeModeInfo *mode, struct mode wanted)
{
	return (mode->flags & DRM_MODE_FLAG_INTERLACE ? 1 : 0) +
	       (wanted.hz > 0 ? fabs(mode_hz(mode) - wanted.hz) : 0) +
	       (mode->type & DRM_MODE_TYPE_PREFERRED ? 0 : 1e-4);
}

void mode_list(const drmModeConnector *connector, char list[static MODE_LIST_SIZE])
{
	*list = '\0';
	for (int i = 0; i < connector->count_modes; i++) {
		const drmModeModeInfo *mode = &connector->modes[i];
		char word[48];

		snprintf(word, sizeof(word), " %dx%d@%.0f", mode->hdisplay, mode->vdisplay,
			 mode_hz(mode));

		size_t used = strlen(list);

		if (!strstr(list, word) && used + strlen(word) < MODE_LIST_SIZE)
			snprintf(list + used, MODE_LIST_SIZE - used, "%s", word);
	}
}

static bool fail_no_mode(const drmModeConnector *connector, struct mode wanted, struct error *error)
{
	char offered[MODE_LIST_SIZE], rate[32] = "";

	mode_list(connector, offered);
	if (!wanted.size.width)
		return fail(error, ERROR_INVALID, "no usable mode among%s", offered);
	if (wanted.hz > 0)
		snprintf(rate, sizeof(rate), "@%g", wanted.hz);
	return fail(error, ERROR_INVALID, "no mode %dx%d%s; the display offers%s",
		    wanted.size.width, wanted.size.height, rate, offered);
}

bool mode_choose(const drmModeConnector *connector, struct mode wanted, drmModeModeInfo *chosen,
		 struct error *error)
{
	const drmModeModeInfo *best = NULL;

	/* The kernel lists larger and faster modes first, so a tie goes to the earlier. */
	for (int i = 0; i < connector->count_modes; i++) {
		const drmModeModeInfo *mode = &connector->modes[i];

		if (suits(mode, wanted) && (!best || penalty(mode, wanted) < penalty(best, wanted)))
			best = mode;
	}
	if (!best)
		return fail_no_mode(connector, wanted, error);
	*chosen = *best;
	return true;
}
