/* Choosing among the modes that a display offers. */
#pragma once

#include <xf86drmMode.h>

#include "output/output.h"

static inline struct size mode_size(const drmModeModeInfo *mode)
{
	return (struct size){ mode->hdisplay, mode->vdisplay };
}

double mode_hz(const drmModeModeInfo *mode);

#define MODE_LIST_SIZE 768

/* Lists as many modes as fit, each once and after a space: " 1920x1080@60 1280x720@50". */
void mode_list(const drmModeConnector *connector, char list[static MODE_LIST_SIZE]);

/* A choice that may surprise: why it was made, and how to override it. Empty for any other. */
struct reason {
	char text[256];
};

/* DSI, DPI, eDP, LVDS and SPI: a panel that is a part of the machine. */
bool connector_is_built_in(const drmModeConnector *connector);

/* Chooses the connector's best mode that matches the request. The error lists its modes. */
bool mode_choose(const drmModeConnector *connector, struct mode wanted, drmModeModeInfo *chosen,
		 struct reason *reason, struct error *error);

/* Whether the user asked for that mode, by an option or on the kernel's command line. */
bool mode_is_named(const drmModeModeInfo *mode, struct mode wanted);

/*
 * Changes it to the largest that is smaller, of the same shape if there is one. False if none is.
 */
bool mode_step_down(const drmModeConnector *connector, drmModeModeInfo *mode);
