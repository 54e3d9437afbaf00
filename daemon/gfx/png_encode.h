/* A surface as a PNG file. It takes time, so call it off the event loop. */
#pragma once

#include "base/rotation.h"
#include "gfx/surface.h"
#include "protocol/error.h"

/* The file's bytes, to be freed by the caller. It undoes the rotation that the surface has. */
uint8_t *png_encode(const struct surface *surface, enum rotation rotation, size_t *size,
		    struct error *error);
