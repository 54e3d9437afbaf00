/* Finds the path through a card to one display: plane, CRTC, connector, mode and format. */
#pragma once

#include "output/drm/card.h"
#include "output/output.h"

#define CONNECTOR_NAME_SIZE 48

struct pipeline {
	char name[CONNECTOR_NAME_SIZE]; /* the connector's, as the kernel gives it: "HDMI-A-1" */
	uint32_t plane, crtc, connector;
	bool was_lit; /* the CRTC already drove this connector when we found it */
	drmModeModeInfo mode;
	const struct pixel_format *format;
	enum rotation rotation;
	double pixels_per_mm; /* 0 if unknown */
};

void connector_name(const drmModeConnector *connector, char name[static CONNECTOR_NAME_SIZE]);

/*
 * Finds the first display on this card that suits the config. Fails with ERROR_NO_SUCH if none is
 * connected, and with ERROR_INVALID if one is but lacks the mode or the format.
 */
bool pipeline_find(struct pipeline *pipeline, const struct card *card,
		   const struct output_config *config, struct error *error);

/* False if the display has gone, or needs its mode set anew. */
bool pipeline_check(const struct pipeline *pipeline, const struct card *card,
		    const struct output_config *config, struct error *error);
