/* Choosing among the modes that a display offers. */
#pragma once

#include <xf86drmMode.h>

#include "output/output.h"

static inline struct size mode_size(const drmModeModeInfo *mode)
{
	return (struct size){ mode->hdisplay, mode->vdisplay };
}

double mode_hz(const drmModeModeInfo *mode);

/* The connector's best mode that is as wanted. The error lists those that it has. */
bool mode_choose(const drmModeConnector *connector, struct mode wanted, drmModeModeInfo *chosen,
		 struct error *error);
