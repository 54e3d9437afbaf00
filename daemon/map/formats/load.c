#include "map/formats/load.h"

#include "gfx/svg/svg.h"
#include "map/formats/svg/svg.h"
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

static bool read_file(struct map *map, const struct map_request *request,
		      const atomic_bool *cancelled, struct error *error)
{
	if (image_format_of(map->path))
		return image_map_read(map, request->cell_size, error);
	if (svg_is_file(map->path))
		return svg_map_read(map, request, cancelled, error);
	if (request->cell_size > 0)
		return fail(error, ERROR_INVALID,
			    "cell_size is only for an image or an SVG, which %s is not", map->path);

	const struct pyramid_format *format = pyramid_format_of(map->path);

	return format ? pyramid_map_read(map, format, request->scheme, cancelled, error)
		      : tiled_read(map, cancelled, error);
}

static bool read_data(struct map *data, const atomic_bool *cancelled, struct error *error)
{
	if (svg_is_file(data->path))
		return svg_read_objects(data, cancelled, error);
	if (image_format_of(data->path) || pyramid_format_of(data->path))
		return fail(error, ERROR_INVALID,
			    "%s has no objects; data must be an SVG or a Tiled map", data->path);
	return tiled_read(data, cancelled, error);
}

static bool add_data(struct map *map, const char *path, const atomic_bool *cancelled,
		     struct error *error)
{
	struct map *data = map_create(map->pool.budget, error);

	if (!data)
		return false;
	data->path = path;

	bool ok = read_data(data, cancelled, error) && map_copy_objects(map, data, error);

	map_destroy(data);
	return ok;
}

static bool lay_out(struct map *map, const struct map_request *request, struct error *error)
{
	enum layout layout = request->layout;

	return map_tiles(map) || ((request->has_layout || find_layout(map, &layout, error)) &&
				  map_change_layout(map, layout, error));
}

static bool fill(struct map *map, const struct map_request *request, const atomic_bool *cancelled,
		 struct error *error)
{
	if (request->cols > 0)
		return empty_map_read(map, request, cancelled, error) && map_finalize(map, error);
	map->path = pool_strdup(&map->pool, request->path, error);
	map->id_base = request->id_base;
	if (!map->path || !read_file(map, request, cancelled, error) ||
	    (request->data && !add_data(map, request->data, cancelled, error)))
		return false;
	if (request->scheme != SCHEME_OWN && !map_is_geographic(map))
		return fail(error, ERROR_PARAMS,
			    "scheme is only for geographic tiles, which %s is not", map->path);
	if (map_tiles(map) && request->has_layout && request->layout != LAYOUT_ORTHOGONAL)
		return fail(error, ERROR_PARAMS, "layout: %s is always orthogonal",
			    map->plan ? "an SVG" : "a tile pyramid");
	if (lay_out(map, request, error) && map_finalize(map, error))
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
