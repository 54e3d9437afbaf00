/*
 * An element's attributes, as typed values. After the first one that is wrong, `ok` is false and
 * the error is kept, so a caller reads all that it needs and checks once.
 */
#pragma once

#include <math.h>
#include <stdint.h>

#include "map/grid.h"

/* As a fallback: the attribute must be there. */
#define REQUIRED NAN

struct tag {
	const char *name;
	const char *const *attributes; /* name, value, name, value, ..., NULL */
	struct error *error;
	bool ok;
};

const char *tag_text(const struct tag *tag, const char *name, const char *fallback);
double tag_number(struct tag *tag, const char *name, double fallback, double min, double max);
int32_t tag_integer(struct tag *tag, const char *name, double fallback, int32_t min, int32_t max);
bool tag_bool(struct tag *tag, const char *name, bool fallback);

/* The index among `choices`, which end with NULL. The first is the fallback. */
int tag_choice(struct tag *tag, const char *name, const char *const *choices);

/* Tiled's RRGGBB or AARRGGBB, with or without '#', as 0xAARRGGBB. */
uint32_t tag_color(struct tag *tag, const char *name, uint32_t fallback);

/* The cells that x, y, width and height give. */
struct rect tag_cells(struct tag *tag, double cols, double rows);

/* A gid with its flags, or 0. */
uint32_t tag_gid(struct tag *tag);
