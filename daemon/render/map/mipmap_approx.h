/* A vast map from far away, where composing it would take too long: each tile is its mean colour.
 */
#pragma once

#include "gfx/band.h"
#include "scene/scene.h"

/* Fills a canvas, of at most BAND_PIXELS, whose pixels are each 2^level map pixels a side. */
void sketch_scene(const struct scene *scene, const struct canvas *canvas, int level,
		  struct band_store *scratch);

/* The same, at once however far out, if nothing is there but repeating images; else false. */
bool sketch_if_bare(const struct scene *scene, const struct canvas *canvas, int level,
		    struct band_store *scratch);
