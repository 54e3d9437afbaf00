#include "scene/items/line_area.h"

#include "base/json_build.h"
#include "protocol/wire.h"
#include "scene/overlay/overlay_file.h"

static bool line_init(void *content, const struct item_context *context, struct error *error)
{
	drawing_hold(drawing_of(content));
	if (context->map)
		drawing_show_floor(drawing_of(content), context->map->floor_id);
	return true;
}

static void line_clear(void *content)
{
	drawing_release(drawing_of(content));
}

static unsigned line_traits(const void *content)
{
	return ITEM_RASTERIZED | (drawing_of(content)->file ? ITEM_HAS_FEATURES : 0);
}

/* Of a line on several floors: the one that is shown if it is on that, and else its first. */
static int line_floor(const void *content)
{
	const struct drawing *drawing = drawing_of(content);

	if (drawing->file)
		return EVERY_FLOOR;
	return box_is_empty(drawing->box) ? drawing->paths->floor_id : drawing->floor_id;
}

static void line_show_floor(void *content, int floor_id)
{
	drawing_show_floor(drawing_of(content), floor_id);
}

static struct box line_extent(const void *content)
{
	const struct drawing *drawing = drawing_of(content);

	return box_scaled(drawing->file ? drawing->file->extent
					: drawing_box_on(drawing, line_floor(content)),
			  drawing->scale);
}

static void line_rescale(void *content, double factor)
{
	drawing_rescale(drawing_of(content), factor);
}

static struct rect line_bounds(const void *content, struct projection projection)
{
	return drawing_bounds(drawing_of(content), projection);
}

static void line_damage(const void *content, struct projection projection, struct rect view,
			struct region *damage)
{
	drawing_damage(drawing_of(content), projection, view, damage);
}

static bool line_holds(const void *content, struct projection projection, struct offset pixel)
{
	return drawing_holds(drawing_of(content), projection, pixel);
}

static void line_paint(const void *content, const struct item_painter *painter)
{
	painter->draw(painter, drawing_of(content));
}

static void line_describe(const void *content, json_t **object)
{
	const struct drawing *drawing = drawing_of(content);
	const struct polyline_style *style =
		drawing->file ? &drawing->file->style : &drawing->paths->style;

	object_put(object, "color", wire_color(style->color));
	object_put(object, "width", wire_number(style->width));
	if (drawing->file) {
		overlay_file_describe(drawing->file, object);
		return;
	}
	object_put(object, "point_count", json_integer((json_int_t)drawing_point_count(drawing)));
	if (style->is_area)
		return;
	object_put(object, "dash", wire_number(style->dash));
	object_put(object, "outline", style->outline ? wire_color(style->outline) : json_null());
	object_put(object, "arrows", json_boolean(style->has_arrows));
}

ITEM_KIND(line, struct drawing *, line);
ITEM_KIND(area, struct drawing *, line);
ITEM_KIND(overlay, struct drawing *, line);
