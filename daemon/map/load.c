#include "map/load.h"

#include "map/demo/demo.h"
#include "map/tiled/tiled.h"

static bool fill(struct map *map, const struct map_request *request, const atomic_bool *cancelled,
		 struct error *error)
{
	map->path = pool_strdup(&map->pool, request->path, error);
	if (!map->path || !tiled_read(map, cancelled, error))
		return false;
	if (request->has_layout)
		map->grid.layout = request->layout;
	if (map_finish(map, error))
		return true;
	error_locate(error, "%s", map->path);
	return false;
}

struct map *map_load(struct budget *budget, const struct map_request *request,
		     const atomic_bool *cancelled, struct error *error)
{
	if (!request->path)
		return demo_create(budget, request->has_layout ? request->layout : LAYOUT_DIAMOND,
				   error);

	struct map *map = map_create(budget, error);

	if (map && fill(map, request, cancelled, error))
		return map;
	map_destroy(map);
	return NULL;
}
