#include "map/layers/layer.h"

#include <math.h>
#include <string.h>

struct vertex layer_shift(const struct layer *layer)
{
	struct vertex shift = { 0, 0 };

	for (; layer; layer = layer->group) {
		shift.x += layer->offset.x;
		shift.y += layer->offset.y;
	}
	return shift;
}

struct offset layer_whole_shift(const struct layer *layer)
{
	struct vertex shift = layer_shift(layer);

	return (struct offset){ (int32_t)floor(shift.x + 0.5), (int32_t)floor(shift.y + 0.5) };
}

uint32_t layer_tint(const struct layer *layer)
{
	uint32_t tint = 0;

	for (int shift = 0; shift < 32; shift += 8) {
		double channel = 255;

		for (const struct layer *each = layer; each; each = each->group)
			channel *= (each->tint >> shift & 255) / 255.0;
		tint |= (uint32_t)lround(channel) << shift;
	}
	return tint;
}

uint8_t layer_alpha(const struct layer *layer)
{
	double opacity = 1;

	for (; layer; layer = layer->group)
		opacity *= layer->visible ? layer->opacity : 0;
	return opacity_to_alpha(opacity);
}

enum layer_role role_of_name(const char *name)
{
	static const char *const prefixes[] = {
		[ROLE_COLLISION] = "collision",
		[ROLE_PATHS] = "paths",
		[ROLE_DOORS] = "doors",
		[ROLE_PORTALS] = "portals",
	};

	name += strspn(name, " \t");
	for (size_t role = ROLE_COLLISION; role < LENGTH(prefixes); role++) {
		if (strncasecmp(name, prefixes[role], strlen(prefixes[role])) == 0)
			return (enum layer_role)role;
	}
	return ROLE_NONE;
}

enum layer_role layer_role(const struct layer *layer)
{
	while (layer && role_of_name(layer->name) == ROLE_NONE)
		layer = layer->group;
	return layer ? role_of_name(layer->name) : ROLE_NONE;
}

bool layer_is_for_collision(const struct layer *layer)
{
	while (layer && role_of_name(layer->name) != ROLE_COLLISION)
		layer = layer->group;
	return layer != NULL;
}

const struct placed_tile *layer_tile_at(const struct layer *layer, struct cell cell)
{
	struct cells_cursor cursor = cells_cursor(&layer->cells);
	uint32_t number = cells_get(&cursor, cell);

	return number ? layer->tiles[number] : NULL;
}
