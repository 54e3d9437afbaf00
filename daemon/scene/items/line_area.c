#include "scene/items/line_area.h"

#include "base/json_build.h"
#include "protocol/wire.h"

static bool line_init(void *content, const struct item_context *context, struct error *error)
{
	polyline_hold(line_polyline(content));
	return true;
}

static void line_clear(void *content)
{
	polyline_release(line_polyline(content));
}

static unsigned line_traits(const void *content)
{
	return ITEM_RASTERIZED;
}

static void line_extent(const void *content, struct vertex *low, struct vertex *high)
{
	*low = line_polyline(content)->low;
	*high = line_polyline(content)->high;
}

static struct rect line_bounds(const void *content, int32_t zoom)
{
	return polyline_bounds(line_polyline(content), zoom);
}

static void line_damage(const void *content, int32_t zoom, struct rect view, struct region *damage)
{
	polyline_damage(line_polyline(content), zoom, view, damage);
}

static bool line_holds(const void *content, int32_t zoom, struct offset pixel)
{
	return polyline_holds(line_polyline(content), zoom, pixel);
}

static void line_paint(const void *content, const struct item_painter *painter)
{
	painter->draw_polyline(painter, line_polyline(content));
}

static void line_describe(const void *content, json_t **object)
{
	const struct polyline *polyline = line_polyline(content);

	object_put(object, "color", wire_color(polyline->style.color));
	object_put(object, "width", wire_number(polyline->style.width));
	object_put(object, "point_count", json_integer((json_int_t)polyline->count));
}

ITEM_KIND(line, struct polyline *, line);
ITEM_KIND(area, struct polyline *, line);
