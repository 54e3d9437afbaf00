/* What the demo has besides its map: a hero to steer, and a caption that says how. */
#pragma once

#include "scene/scene.h"

/* The scene shows the demo. What there is no memory for is logged and left out. */
void demo_add_items(struct scene *scene, struct budget *budget);
