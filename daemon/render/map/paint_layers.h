/* Painting the scene. A pixel's colour depends on where it is in the world, never on the camera. */
#pragma once

#include "gfx/canvas.h"
#include "scene/scene.h"

/* Fills a canvas of map pixels, with the markers that stand there. They all come out opaque. */
void paint_scene(const struct scene *scene, const struct canvas *canvas);
