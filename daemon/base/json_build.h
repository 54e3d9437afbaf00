/*
 * Building JSON with one check at the end. These take over the value. Without memory they drop the
 * container, and leave NULL in its place.
 */
#pragma once

#include <jansson.h>

#include "base/geometry.h"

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

static inline json_t *describe_rect(struct rect rect)
{
	return json_pack("{sisisisi}", "x", rect.x0, "y", rect.y0, "width", rect_width(rect),
			 "height", rect_height(rect));
}
