/* Which portals are joined, and of what kind they are. */
#pragma once

#include "nav/shapes.h"

/* Sets the `portal_name`, `kind` and `partner` of each. */
bool portals_join(struct shapes *shapes, struct error *error);

/* The length of a portal's name, without a trailing ".FLOOR". */
size_t portal_name_length(const struct site *site, const char *name);

/* NULL if it is unknown. */
const char *portal_kind_name(enum portal_kind kind);
