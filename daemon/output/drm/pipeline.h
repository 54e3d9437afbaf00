/* Finds the path through a card to one display: plane, CRTC, connector, mode and format. */
#pragma once

#include "output/drm/card.h"
#include "output/drm/modes.h"
#include "output/output.h"

#define CONNECTOR_NAME_SIZE 48

enum pipeline_choice {
	CHOICE_CONNECTOR,
	CHOICE_MODE,
	CHOICE_FORMAT,
	PIPELINE_CHOICES,
};

struct pipeline {
	char name[CONNECTOR_NAME_SIZE]; /* the connector's, as the kernel gives it: "HDMI-A-1" */
	uint32_t plane, crtc, connector;
	bool was_lit; /* the CRTC already drove this connector when we found it */
	bool is_built_in, has_rgb565;
	drmModeModeInfo mode, first_mode; /* the second is from before any step down */
	const struct pixel_format *format;
	enum rotation rotation;
	double pixels_per_mm; /* 0 if unknown */
	struct reason reasons[PIPELINE_CHOICES];
};

void connector_name(const drmModeConnector *connector, char name[static CONNECTOR_NAME_SIZE]);

/*
 * Finds a display on this card that suits the config: a built-in panel, or else the first. Fails
 * with ERROR_NO_SUCH if none is connected, and with ERROR_INVALID if one is but lacks the mode or
 * the format.
 */
bool pipeline_find(struct pipeline *pipeline, const struct card *card,
		   const struct output_config *config, struct error *error);

/* False if the display has gone, or needs its mode set anew. */
bool pipeline_check(const struct pipeline *pipeline, const struct card *card,
		    const struct output_config *config, struct error *error);

/* Notes that this built-in panel goes before the display of that name. */
void pipeline_passes_over(struct pipeline *pipeline, const char *name);

/*
 * For a card that lacks memory: to RGB565, or a smaller mode. False if the user's choices leave
 * none.
 */
bool pipeline_step_down(struct pipeline *pipeline, const struct card *card,
			const struct output_config *config);

/* How many built-in panels could be used, on all cards. It opens none. */
size_t pipeline_count_panels(void);
