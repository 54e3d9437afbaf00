/* `set-tiles`. */
#include <stdlib.h>

#include "commands/handlers.h"
#include "map/edit.h"

/* The gids of rows that are all as long, to be freed. */
static uint32_t *read_rows(const json_t *rows, struct size *size, struct error *error)
{
	size_t width = json_array_size(json_array_get(rows, 0)), height = json_array_size(rows);

	if (width == 0 || height == 0)
		return fail_null(error, ERROR_PARAMS, "gids is empty: it needs at least one row");
	for (size_t y = 1; y < height; y++) {
		size_t length = json_array_size(json_array_get(rows, y));

		if (length != width)
			return fail_null(
				error, ERROR_PARAMS,
				"gids is ragged: gids[%zu] is %zu long, but gids[0] is %zu", y,
				length, width);
	}

	uint32_t *gids = calloc(width * height, sizeof(*gids));

	if (!gids)
		return no_memory(error);
	for (size_t i = 0; i < width * height; i++)
		gids[i] = (uint32_t)json_number_value(
			json_array_get(json_array_get(rows, i / width), i % width));
	*size = (struct size){ (int32_t)width, (int32_t)height };
	return gids;
}

static void damage(struct scene *scene, const struct edit *edit)
{
	for (int i = 0; i < edit->damage.count; i++)
		scene_damage_tiles(scene, edit->damage.rects[i]);
	/* A tile that is all clear changes no pixel, yet may block its cell. */
	if (edit->changed > 0 && edit->damage.count == 0)
		scene_damage_tiles(scene, (struct rect){ 0 });
	if (edit->alters_mipmaps)
		scene_damage_all(scene);
}

bool handle_set_tiles(struct call *call, struct error *error)
{
	struct map *map = call->app->scene->map;
	struct layer *layer = layer_find(map, json_object_get(call->params, "layer"), error);
	struct size size;
	uint32_t *gids =
		layer ? read_rows(json_object_get(call->params, "gids"), &size, error) : NULL;

	if (!gids)
		return false;

	struct tile_block block = {
		rect_at((int32_t)call_number(call, "col"), (int32_t)call_number(call, "row"), size),
		gids,
	};
	struct edit edit;
	bool ok = map_set_tiles(map, layer, &block, &edit, error);

	free(gids);
	if (!ok)
		return false;
	damage(call->app->scene, &edit);
	if (edit.changed > 0)
		state_changed(call->app);
	return call_reply(call, json_pack("{sI}", "changed", (json_int_t)edit.changed), error);
}
