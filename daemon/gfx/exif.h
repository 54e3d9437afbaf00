/* What a camera notes in a photograph. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The orientation in a JPEG's APP1 segment: 1 to 8, as Exif counts, or 0 if it has none. */
int exif_orientation(const uint8_t *segment, size_t size);
