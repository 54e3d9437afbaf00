#include "map/layers/top_tile.h"

#include "map/layers/kind.h"

struct probe {
	struct offset pixel;
	uint64_t time;
	const struct layer *layer; /* the one being visited */
	struct hit {
		const struct layer *layer;
		struct cell cell;
	} solid, faint;
};

static void probe_tile(void *data, const struct tile_visit *found)
{
	struct probe *probe = data;
	const struct placed_sprite *picture = placed_tile_sprite(found->placed, probe->time);
	int32_t x = probe->pixel.x - found->foot.x, y = probe->pixel.y - found->foot.y;
	struct hit hit = { probe->layer, found->cell };
	uint32_t pixel = 0;

	if (rect_holds(picture->box, x, y))
		placed_sprite_sample(picture, x, y, 1, &pixel);
	/* Tiles can be seen through a faded object or image, and it is tiles that are asked for. */
	if (probe->layer->kind != &tile_layer)
		pixel = pixel_scale(pixel_scale(pixel, found->placed->alpha),
				    layer_alpha(probe->layer));
	if (pixel >> 24 >= 128)
		probe->solid = hit;
	else if (pixel >> 24 > 0 && hit.layer->kind == &tile_layer &&
		 (!probe->faint.layer || probe->faint.layer == hit.layer))
		probe->faint = hit;
}

const struct layer *map_top_tile(const struct map *map, struct offset pixel, uint64_t time,
				 struct cell *cell)
{
	struct rect rect = rect_at(pixel.x, pixel.y, (struct size){ 1, 1 });
	struct probe probe = { .pixel = pixel, .time = time };

	for (size_t i = map->layer_count; i-- > 0 && !probe.solid.layer;) {
		probe.layer = map->layers[i];
		if (layer_alpha(probe.layer) > 0)
			probe.layer->kind->visit(map, probe.layer, rect, probe_tile, &probe);
	}

	bool is_tile = probe.solid.layer && probe.solid.layer->kind == &tile_layer;
	struct hit top = is_tile ? probe.solid : probe.faint;

	*cell = top.cell;
	return top.layer;
}
