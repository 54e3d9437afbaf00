/* Lines and areas as items. Their content is a pointer to a polyline. */
#pragma once

#include "scene/items/kind.h"
#include "scene/items/polyline.h"

extern const struct item_kind line_kind, area_kind;

static inline struct polyline *line_polyline(const void *content)
{
	return *(struct polyline *const *)content;
}
