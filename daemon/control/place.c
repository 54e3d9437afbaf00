#include "control/place.h"

#include <math.h>

#include "protocol/wire.h"

static double member(const json_t *value, const char *name)
{
	return json_number_value(json_object_get(value, name));
}

static bool find_cell(const struct map *map, double col, double row, struct place *place,
		      struct error *error)
{
	double x, y;

	grid_center_between(&map->grid, col, row, &x, &y);
	if (fmax(fabs(x), fabs(y)) > WIRE_MAX_COORDINATE)
		return fail(error, ERROR_PARAMS,
			    "col %.15g, row %.15g is more than %.0f pixels from the origin", col,
			    row, WIRE_MAX_COORDINATE);
	place->point = place->probe = map_point_from(x, y);
	return true;
}

bool place_find(const struct scene *scene, const json_t *value, struct place *place,
		struct error *error)
{
	if (json_is_string(value))
		return fail(error, ERROR_NO_SUCH, "no place is named \"%.200s\"",
			    json_string_value(value));
	if (json_object_get(value, "col"))
		return find_cell(scene->map, member(value, "col"), member(value, "row"), place,
				 error);

	double x = member(value, "x"), y = member(value, "y");

	place->point = map_point_from(x, y);
	place->probe = map_point_from(floor(x) + 0.5, floor(y) + 0.5);
	return true;
}

struct place place_on_screen(const struct scene *scene, struct screen_point point)
{
	struct map_point center = camera_pixel_center(&scene->camera, point);

	return (struct place){ { center.x - 1, center.y - 1, center.scale }, center };
}
