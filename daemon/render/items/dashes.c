#include "render/items/dashes.h"

struct pattern {
	double period, ink; /* of the dashes; the round ends add the line's width to the ink */
	double arm, spacing, first_arrow;
	segment_visitor *visit;
	void *context;
};

/* The point that is this far from the line's start, on a segment of that length. */
static struct vertex point_along(struct segment segment, double length, double along)
{
	return vertex_between(segment.from, segment.to,
			      clamp((along - segment.along) / length, 0, 1));
}

static bool visit_dashes(const struct pattern *pattern, struct segment segment, double length)
{
	double first = ceil((segment.along - pattern->ink) / pattern->period);

	for (int i = 0; (first + i) * pattern->period <= segment.along + length; i++) {
		double start = (first + i) * pattern->period;

		if (!pattern->visit(
			    pattern->context,
			    (struct segment){ point_along(segment, length, start),
					      point_along(segment, length, start + pattern->ink),
					      0 }))
			return false;
	}
	return true;
}

static bool visit_arrows(const struct pattern *pattern, struct segment segment, double length)
{
	double first = ceil((segment.along - pattern->first_arrow) / pattern->spacing);
	/* Each arm goes back and to one side, at 45 degrees. */
	struct vertex way = vertex_scaled(
		(struct vertex){ segment.to.x - segment.from.x, segment.to.y - segment.from.y },
		pattern->arm * M_SQRT1_2 / length);

	for (int i = 0;; i++) {
		double along = pattern->first_arrow + (first + i) * pattern->spacing;

		if (along >= segment.along + length)
			return true;

		struct vertex tip = point_along(segment, length, along);
		struct vertex left = { tip.x - way.x + way.y, tip.y - way.y - way.x };
		struct vertex right = { tip.x - way.x - way.y, tip.y - way.y + way.x };

		if (!pattern->visit(pattern->context, (struct segment){ left, tip, 0 }) ||
		    !pattern->visit(pattern->context, (struct segment){ tip, right, 0 }))
			return false;
	}
}

static bool visit_segment(void *data, struct segment segment)
{
	const struct pattern *pattern = data;
	double length = distance_between(segment.from, segment.to);

	return (pattern->period > 0 ? visit_dashes(pattern, segment, length)
				    : pattern->visit(pattern->context, segment)) &&
	       (pattern->arm == 0 || length == 0 || visit_arrows(pattern, segment, length));
}

bool dashes_visit(const struct polyline *polyline, struct projection projection, struct rect rect,
		  segment_visitor *visit, void *context)
{
	const struct polyline_style *style = &polyline->style;
	struct pattern pattern = { .arm = arrow_length(style), .visit = visit, .context = context };

	if (style->dash == 0 && !style->has_arrows)
		return polyline_visit_stroke(polyline, projection, rect, visit, context);
	/* Dashes that are shorter than the line is wide become dots, which keep apart. */
	if (style->dash > 0)
		pattern.period = MAX(2 * style->dash, 1.5 * style->width + 1);
	pattern.ink = MAX(style->dash - style->width, 0);
	pattern.spacing = 6 * pattern.arm;
	if (pattern.period > 0) /* so that each arrow ends a dash */
		pattern.spacing = ceil(pattern.spacing / pattern.period) * pattern.period;
	pattern.first_arrow = MIN(pattern.spacing, polyline_length(polyline) * projection.zoom) / 2;
	if (pattern.period > 0)
		pattern.first_arrow += pattern.ink - fmod(pattern.first_arrow, pattern.period);
	return polyline_visit_stroke(polyline, projection, rect, visit_segment, &pattern);
}
