/* Making a map from a file, or the demo. It takes time, so call it off the event loop. */
#pragma once

#include "map/map.h"

struct map_request {
	const char *path; /* NULL for the demo */
	bool has_layout;
	enum layout layout;
};

/* Gives up soon after `*cancelled` is set. */
struct map *map_load(struct budget *budget, const struct map_request *request,
		     const atomic_bool *cancelled, struct error *error);
