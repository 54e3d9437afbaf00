/* What the demo has besides its map: a hero to steer, and a caption that says how. */
#pragma once

#include "scene/scene.h"

#define DEMO_CAPTION_ID "caption"

/* A panel, for whoever gets its text ready beforehand. */
union item_content demo_caption(struct size screen);

/* The scene shows the demo. What there is no memory for is logged and left out. */
void demo_add_items(struct scene *scene);
