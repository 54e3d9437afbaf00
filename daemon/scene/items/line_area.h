/* Lines, areas and overlays as items. Their content is a pointer to a drawing. */
#pragma once

#include "scene/items/drawing.h"
#include "scene/items/kind.h"

extern const struct item_kind line_kind, area_kind, overlay_kind;

static inline struct drawing *drawing_of(const void *content)
{
	return *(struct drawing *const *)content;
}
