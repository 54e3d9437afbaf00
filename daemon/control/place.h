/* Places, as requests give them. */
#pragma once

#include <jansson.h>

#include "scene/scene.h"

struct place {
	struct map_point point;
	/* What to pick: the point itself, or the centre of the pixel that it names. */
	struct map_point probe;
};

/* The value has passed as a PARAM_PLACE, and the scene has a map. */
bool place_find(const struct scene *scene, const json_t *value, struct place *place,
		struct error *error);

struct place place_on_screen(const struct scene *scene, struct screen_point point);
