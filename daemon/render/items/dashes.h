/* Dashes and arrows. They are counted from a line's start, so any rectangle can be drawn alone. */
#pragma once

#include "scene/items/polyline.h"

/* As polyline_visit_stroke(), but it gives what is drawn: the dashes, and each arrow's two arms. */
bool dashes_visit(const struct polyline *polyline, struct projection projection, struct rect rect,
		  segment_visitor *visit, void *context);
