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

/* Chooses the connector's best mode that matches the request. The error lists its modes. */
bool mode_choose(const drmModeConnector *connector, struct mode wanted, drmModeModeInfo *chosen,
		 struct error *error);
