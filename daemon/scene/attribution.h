/* The picture of a map's attribution. A job draws it, and the renderer shows it in a corner. */
#pragma once

#include "scene/items/kind.h"

/* Starts as { .request.cache }. */
struct attribution {
	struct artwork *picture; /* from its own top left; or NULL */
	uint64_t version;	 /* changes with that */
	struct artwork_request request;
};

static inline bool attribution_is_awaited(const struct attribution *attribution)
{
	return attribution->request.may_wait;
}

/* NULL is no text. If the picture is then awaited, call it again once the request is ready. */
void attribution_draw(struct attribution *attribution, const char *text, const char *font,
		      struct size screen);
