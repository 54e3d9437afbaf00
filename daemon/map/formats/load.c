#include "map/formats/load.h"

#include "map/formats/tiled/tiled.h"
#include "map/properties.h"
#include "protocol/text.h"

/* Tiled has no slide layout, so a map asks for it with a property. */
static bool find_layout(const struct map *map, enum layout *layout, struct error *error)
{
	json_t *properties = properties_resolve(PROPERTIES_OF(map), error), *value;
	const char *name;

	if (!properties)
		return false;
	*layout = map->grid.layout;
	json_object_foreach(properties, name, value) {
		if (text_is(name, "layout") && json_is_string(value) &&
		    text_is(json_string_value(value), layout_name(LAYOUT_SLIDE)))
			*layout = LAYOUT_SLIDE;
	}
	json_decref(properties);
	return true;
}

static bool read_file(struct map *map, enum scheme scheme, const atomic_bool *cancelled,
		      struct error *error)
{
	if (image_format_of(map->path))
		return image_map_read(map, error);

	const struct pyramid_format *format = pyramid_format_of(map->path);

	return format ? pyramid_map_read(map, format, scheme, cancelled, error)
		      : tiled_read(map, cancelled, error);
}

static bool fill(struct map *map, const struct map_request *request, const atomic_bool *cancelled,
		 struct error *error)
{
	if (request->cols > 0)
		return empty_map_read(map, request, cancelled, error) && map_finalize(map, error);
	map->path = pool_strdup(&map->pool, request->path, error);
	if (!map->path || !read_file(map, request->scheme, cancelled, error))
		return false;
	if (request->scheme != SCHEME_OWN && !map_is_geographic(map))
		return fail(error, ERROR_PARAMS,
			    "scheme is only for geographic tiles, which %s is not", map->path);
	if (map->pyramid)
		return !request->has_layout || request->layout == LAYOUT_ORTHOGONAL ||
		       fail(error, ERROR_PARAMS, "layout: a tile pyramid is always orthogonal");

	enum layout layout = request->layout;

	if ((request->has_layout || find_layout(map, &layout, error)) &&
	    map_change_layout(map, layout, error) && map_finalize(map, error))
		return true;
	error_locate(error, "%s", map->path);
	return false;
}

struct map *map_load(struct budget *budget, const struct map_request *request,
		     const atomic_bool *cancelled, struct error *error)
{
	struct map *map = map_create(budget, error);

	if (map && fill(map, request, cancelled, error))
		return map;
	map_destroy(map);
	return NULL;
}
