/* What the demo has besides its map: a hero to steer, a caption, labels and buttons that zoom. */
#pragma once

#include "scene/scene.h"

/* All but the hero, for whoever gets their texts ready beforehand. */
struct demo_items {
	struct demo_item {
		const char *id;
		const struct item_kind *kind;
		union item_content content;
		char request[192]; /* the same, as its command's parameters */
	} all[4];
};

struct demo_items demo_items(struct size screen);

/* The scene shows the demo. What there is no memory for is logged and left out. */
void demo_add_items(struct scene *scene);

/* The demo has no script, so its buttons are answered here. */
void demo_tap(struct scene *scene, const struct item *control);
