#include "map/formats/svg/shapes.h"

static struct vertex point_of(const struct element *element, const char *x, const char *y,
			      struct vertex viewport)
{
	return (struct vertex){ element_length(element, x, viewport.x, 0),
				element_length(element, y, viewport.y, 0) };
}

/* One that is left out is the same as the other. */
static struct vertex radii_of(const struct element *element, struct vertex viewport)
{
	if (element->tag == TAG_CIRCLE) {
		double radius =
			element_length(element, "r", hypot(viewport.x, viewport.y) * M_SQRT1_2, 0);

		return (struct vertex){ radius, radius };
	}

	double x = element_length(element, "rx", viewport.x, -1);
	double y = element_length(element, "ry", viewport.y, -1);

	return (struct vertex){ fmax(x < 0 ? y : x, 0), fmax(y < 0 ? x : y, 0) };
}

/* Of a rectangle, a circle or an ellipse. */
static struct box box_of(const struct element *element, struct vertex viewport)
{
	struct vertex radii = radii_of(element, viewport);
	struct vertex low = point_of(element, "cx", "cy", viewport), size = vertex_scaled(radii, 2);

	low = (struct vertex){ low.x - radii.x, low.y - radii.y };
	if (element->tag == TAG_RECT) {
		low = point_of(element, "x", "y", viewport);
		size = point_of(element, "width", "height", viewport);
	}
	return (struct box){ low, { low.x + size.x, low.y + size.y } };
}

static void trace_rounded_box(struct outline *outline, struct box box, struct vertex radii)
{
	struct vertex low = box.low, high = box.high, size = box_size(box);

	if (!(size.x > 0 && size.y > 0))
		return;

	double x = fmin(radii.x, size.x / 2), y = fmin(radii.y, size.y / 2);
	const struct vertex ends[] = {
		{ high.x - x, low.y },	{ high.x, low.y + y }, { high.x, high.y - y },
		{ high.x - x, high.y }, { low.x + x, high.y }, { low.x, high.y - y },
		{ low.x, low.y + y },	{ low.x + x, low.y },
	};

	outline_move(outline, ends[LENGTH(ends) - 1]);
	for (size_t i = 0; i < LENGTH(ends); i += 2) {
		outline_line(outline, ends[i]);
		outline_arc(outline, (struct vertex){ x, y }, 0, false, true, ends[i + 1]);
	}
}

static void trace_points(struct outline *outline, const char *text)
{
	struct vertex point;

	for (bool is_first = true;
	     text && scan_number(&text, &point.x) && scan_number(&text, &point.y); is_first = false)
		(is_first ? outline_move : outline_line)(outline, point);
}

void shape_trace(const struct element *element, struct vertex viewport, struct outline *outline)
{
	if (element->tag == TAG_PATH) {
		if (element_attribute(element, "d"))
			outline_path_data(outline, element_attribute(element, "d"));
	} else if (element->tag == TAG_LINE) {
		outline_move(outline, point_of(element, "x1", "y1", viewport));
		outline_line(outline, point_of(element, "x2", "y2", viewport));
	} else if (element->tag == TAG_POLYLINE || element->tag == TAG_POLYGON) {
		trace_points(outline, element_attribute(element, "points"));
		if (element->tag == TAG_POLYGON)
			outline_close(outline);
	} else {
		trace_rounded_box(outline, box_of(element, viewport), radii_of(element, viewport));
	}
}

bool shape_give_exactly(const struct element *element, struct vertex viewport,
			const cairo_matrix_t *matrix, struct object *object)
{
	struct vertex radii = radii_of(element, viewport);

	if (element->tag >= TAG_LINE || (element->tag == TAG_RECT && radii.x > 0 && radii.y > 0))
		return false;

	struct box box = box_of(element, viewport);
	double x_scale = hypot(matrix->xx, matrix->yx), y_scale = hypot(matrix->xy, matrix->yy);

	object->shape = element->tag == TAG_RECT ? SHAPE_RECTANGLE : SHAPE_ELLIPSE;
	object->width = box_size(box).x * x_scale;
	object->height = box_size(box).y * y_scale;
	object->origin = box.low;
	cairo_matrix_transform_point(matrix, &object->origin.x, &object->origin.y);
	object->x_axis = (struct vertex){ matrix->xx / x_scale, matrix->yx / x_scale };
	object->y_axis = (struct vertex){ matrix->xy / y_scale, matrix->yy / y_scale };
	return true;
}
