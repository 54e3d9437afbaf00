/* SVG files, and their pictures. */
#pragma once

#include "gfx/svg/helper.h"

/* By its start; or by its name, so that the error for a damaged one fits it. */
bool svg_is_file(const char *path);

/* An error names the file. */
bool svg_file_load(struct svg_file *file, struct pool *pool, const char *path, struct error *error);

/*
 * All of it, with a longer side of that many pixels; or with 0, at the size that it asks for. It
 * takes a process of its own for the time. An error names the file.
 */
struct image *svg_draw_image(struct svg_file file, struct pool *pool, int32_t side,
			     int32_t max_side, struct error *error);
