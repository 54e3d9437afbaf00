#include "map/layer.h"

#include <math.h>

const char *layer_kind_name(enum layer_kind kind)
{
	static const char *const names[] = {
		[LAYER_TILE] = "tile",
		[LAYER_OBJECT] = "object",
		[LAYER_IMAGE] = "image",
		[LAYER_GROUP] = "group",
	};

	return names[kind];
}

struct layer_look layer_look(const struct layer *layer)
{
	double opacity = 1, x = 0, y = 0;

	for (; layer; layer = layer->group) {
		opacity *= layer->visible ? layer->opacity : 0;
		x += layer->offset_x;
		y += layer->offset_y;
	}
	/* Both are rounded as Qt does it, and so Tiled. */
	return (struct layer_look){
		.alpha = (uint8_t)((int)(opacity * 256) * 255 >> 8),
		.offset = { (int32_t)floor(x + 0.5), (int32_t)floor(y + 0.5) },
	};
}

const struct stamp *layer_stamp_at(const struct layer *layer, struct cell cell)
{
	struct cells_cursor cursor = cells_cursor(&layer->cells);
	uint32_t number = cells_get(&cursor, cell);

	return number ? layer->stamps[number] : NULL;
}
