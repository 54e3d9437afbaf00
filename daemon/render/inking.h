/* Drawing lines and areas, antialiased. A pixel is the same whichever rectangle it is drawn in. */
#pragma once

#include "render/canvas.h"
#include "scene/items.h"

/* Keeps a bounded number of the pieces that it has drawn. */
struct inker;

/* NULL without memory. It allocates nothing more until it first draws. */
struct inker *inker_create(struct budget *budget);
void inker_destroy(struct inker *inker);

/* Over a canvas of the world pixels of that zoom. */
void inker_draw(struct inker *inker, const struct item *item, int32_t zoom,
		const struct canvas *canvas);
