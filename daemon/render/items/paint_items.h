/* Painting what floats above the scaled map: markers, labels, lines and areas. */
#pragma once

#include "gfx/canvas.h"
#include "scene/scene.h"

/* Over a canvas of world pixels. */
void paint_items(const struct scene *scene, const struct canvas *canvas);
