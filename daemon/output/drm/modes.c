#include "output/drm/modes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define ASSUMED_HZ 60
/* People say 60 for a rate of 59.94, and for a display's 60.4. */
#define HZ_TOLERANCE 0.5
/* Below this rate, scrolling judders. */
#define SMOOTH_HZ (50 - HZ_TOLERANCE)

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

bool connector_is_built_in(const drmModeConnector *connector)
{
	uint32_t type = connector->connector_type;

	return type == DRM_MODE_CONNECTOR_DSI || type == DRM_MODE_CONNECTOR_DPI ||
	       type == DRM_MODE_CONNECTOR_eDP || type == DRM_MODE_CONNECTOR_LVDS ||
	       type == DRM_MODE_CONNECTOR_SPI;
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

/* The kernel lists larger and faster modes first, so a tie goes to the earlier. */
static const drmModeModeInfo *find_best(const drmModeConnector *connector, struct mode wanted,
					uint32_t type)
{
	const drmModeModeInfo *best = NULL;

	for (int i = 0; i < connector->count_modes; i++) {
		const drmModeModeInfo *mode = &connector->modes[i];

		if ((mode->type & type) == type && suits(mode, wanted) &&
		    (!best || penalty(mode, wanted) < penalty(best, wanted)))
			best = mode;
	}
	return best;
}

static int32_t area_of(const drmModeModeInfo *mode)
{
	return mode->hdisplay * mode->vdisplay;
}

/* 1366x768 counts as 16:9. */
static bool has_shape_of(const drmModeModeInfo *mode, const drmModeModeInfo *other)
{
	return fabs((double)mode->hdisplay * other->vdisplay / mode->vdisplay / other->hdisplay -
		    1) < 0.01;
}

static bool is_smooth(const drmModeModeInfo *mode)
{
	return mode_hz(mode) >= SMOOTH_HZ && !(mode->flags & DRM_MODE_FLAG_INTERLACE);
}

/* The largest smooth mode of up to that area, nearest to 60 Hz. `shape` may be NULL. */
static const drmModeModeInfo *find_smooth(const drmModeConnector *connector, struct mode wanted,
					  int32_t area, const drmModeModeInfo *shape)
{
	const drmModeModeInfo *best = NULL;

	for (int i = 0; i < connector->count_modes; i++) {
		const drmModeModeInfo *mode = &connector->modes[i];

		if (!suits(mode, wanted) || !is_smooth(mode) || area_of(mode) > area ||
		    (shape && !has_shape_of(mode, shape)))
			continue;
		if (!best || area_of(mode) > area_of(best) ||
		    (area_of(mode) == area_of(best) &&
		     fabs(mode_hz(mode) - ASSUMED_HZ) < fabs(mode_hz(best) - ASSUMED_HZ)))
			best = mode;
	}
	return best;
}

/* On a built-in panel, `video=` is there to turn the console, and its timings may be made up. */
static const drmModeModeInfo *find_unsized(const drmModeConnector *connector, struct mode wanted,
					   const drmModeModeInfo *plain, struct reason *reason)
{
	const drmModeModeInfo *users = find_best(connector, wanted, DRM_MODE_TYPE_USERDEF);
	const drmModeModeInfo *preferred = find_best(connector, wanted, DRM_MODE_TYPE_PREFERRED);

	if (users && !wanted.is_preferred && !connector_is_built_in(connector)) {
		if (users != plain)
			*reason = (struct reason){ "the mode is the one that video= names on the "
						   "kernel's command line; --mode overrides it" };
		return users;
	}
	if (preferred && preferred != plain && !wanted.is_preferred)
		snprintf(reason->text, sizeof(reason->text),
			 "the display prefers an interlaced mode; --mode %dx%d gives a progressive "
			 "one",
			 plain->hdisplay, plain->vdisplay);
	return preferred ? preferred : plain;
}

/* A smooth mode of that shape; or failing that the fastest, if that is any faster. */
static const drmModeModeInfo *find_faster(const drmModeConnector *connector, struct mode wanted,
					  const drmModeModeInfo *slow)
{
	const drmModeModeInfo *smooth = find_smooth(connector, wanted, area_of(slow), slow),
			      *best = slow;

	for (int i = 0; !smooth && i < connector->count_modes; i++) {
		const drmModeModeInfo *mode = &connector->modes[i];

		if (suits(mode, wanted) && has_shape_of(mode, slow) &&
		    !(mode->flags & DRM_MODE_FLAG_INTERLACE) &&
		    mode_hz(mode) > mode_hz(best) + HZ_TOLERANCE)
			best = mode;
	}
	return smooth ? smooth : best != slow ? best : NULL;
}

bool mode_choose(const drmModeConnector *connector, struct mode wanted, drmModeModeInfo *chosen,
		 struct reason *reason, struct error *error)
{
	const drmModeModeInfo *mode = find_best(connector, wanted, 0), *faster = NULL;

	*reason = (struct reason){ 0 };
	if (!mode)
		return fail_no_mode(connector, wanted, error);
	if (!wanted.size.width)
		mode = find_unsized(connector, wanted, mode, reason);
	if (mode_hz(mode) < SMOOTH_HZ && !wanted.is_preferred && wanted.hz <= 0 &&
	    !(mode->type & DRM_MODE_TYPE_USERDEF))
		faster = find_faster(connector, wanted, mode);
	if (faster)
		snprintf(reason->text, sizeof(reason->text),
			 "%dx%d at %.0f Hz is too slow for smooth scrolling; --mode %s takes it "
			 "all the same",
			 mode->hdisplay, mode->vdisplay, mode_hz(mode),
			 mode->type & DRM_MODE_TYPE_PREFERRED ? "preferred" : "with that rate");
	*chosen = faster ? *faster : *mode;
	return true;
}

bool mode_is_named(const drmModeModeInfo *mode, struct mode wanted)
{
	return wanted.size.width || wanted.is_preferred || mode->type & DRM_MODE_TYPE_USERDEF;
}

bool mode_step_down(const drmModeConnector *connector, drmModeModeInfo *mode)
{
	const drmModeModeInfo *smaller =
		find_smooth(connector, (struct mode){ 0 }, area_of(mode) - 1, mode);

	if (!smaller)
		smaller = find_smooth(connector, (struct mode){ 0 }, area_of(mode) - 1, NULL);
	if (smaller)
		*mode = *smaller;
	return smaller != NULL;
}
