/*
 * Building JSON with one check at the end. These take over the value. Without memory they drop the
 * container, and leave NULL in its place.
 */
#pragma once

#include <jansson.h>

#include "base/box.h"

static inline void list_append(json_t **list, json_t *value)
{
	if (json_array_append_new(*list, value) < 0) {
		json_decref(*list);
		*list = NULL;
	}
}

static inline void object_put(json_t **object, const char *name, json_t *value)
{
	if (json_object_set_new_nocheck(*object, name, value) < 0) {
		json_decref(*object);
		*object = NULL;
	}
}

/* Of whole numbers. */
static inline json_t *describe_box(struct box box)
{
	return json_pack("{sIsIsIsI}", "x", (json_int_t)box.low.x, "y", (json_int_t)box.low.y,
			 "width", (json_int_t)box_size(box).x, "height",
			 (json_int_t)box_size(box).y);
}
