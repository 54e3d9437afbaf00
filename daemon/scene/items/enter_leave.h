/* Telling when a marker goes into or out of a named object, and a steered one onto a cell. */
#pragma once

#include "scene/items/motion.h"

/* For a marker that is there at once, whatever lies between. */
void enter_leave_after_jump(const struct scene *scene, const struct item *marker,
			    struct vertex from, struct vertex to);

/* For one that goes straight there, perhaps in at one side of an object and out at the other. */
void enter_leave_along(const struct scene *scene, const struct item *marker, struct vertex from,
		       struct vertex to);
