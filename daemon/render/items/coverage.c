#include "render/items/coverage.h"

#include <cairo.h>
#include <math.h>
#include <string.h>

#include "render/items/dashes.h"

/*
 * Cairo keeps the edges on each row sorted, and a scribble over the screen would take it many
 * seconds. So it gets a path only up to this much work, in rows; beyond that, the path is dense.
 */
#define MOST_WORK 2048
#define SEGMENT_WORK 4
#define MOST_SEGMENTS (MOST_WORK / SEGMENT_WORK)

struct path {
	double width, work;
	size_t count;
	struct segment *segments; /* with room for MOST_SEGMENTS */
};

static bool path_add(void *context, struct segment segment)
{
	struct path *path = context;

	path->work += SEGMENT_WORK + path->width + fabs(segment.to.y - segment.from.y);
	if (path->work > MOST_WORK)
		return false;
	path->segments[path->count++] = segment;
	return true;
}

static void path_trace(const struct path *path, cairo_t *cairo)
{
	for (size_t i = 0; i < path->count; i++) {
		struct segment segment = path->segments[i];

		if (i == 0 || segment.from.x != path->segments[i - 1].to.x ||
		    segment.from.y != path->segments[i - 1].to.y)
			cairo_move_to(cairo, segment.from.x, segment.from.y);
		cairo_line_to(cairo, segment.to.x, segment.to.y);
	}
}

/* Without a width it is filled. False if cairo had no memory. */
static bool path_draw(const struct path *path, struct coverage_mask *mask)
{
	cairo_surface_t *surface = cairo_image_surface_create_for_data(
		(unsigned char *)mask->cover, CAIRO_FORMAT_A8, rect_width(mask->rect),
		rect_height(mask->rect), COVERAGE_SIDE);
	cairo_t *cairo = cairo_create(surface);

	path_trace(path, cairo);
	if (path->width > 0) {
		cairo_set_line_width(cairo, path->width);
		cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
		cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
		cairo_stroke(cairo);
	} else {
		cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
		cairo_fill(cairo);
	}

	bool is_drawn = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;

	cairo_destroy(cairo);
	cairo_surface_destroy(surface);
	return is_drawn;
}

enum coverage coverage_stroke(struct coverage_mask *mask, const struct polyline *polyline,
			      struct projection projection, double width)
{
	struct segment segments[MOST_SEGMENTS];
	struct path path = { .width = width, .segments = segments };

	if (path.width == 0)
		return COVERS_NONE;

	bool fits = dashes_visit(polyline, projection, mask->rect, path_add, &path);

	if (fits && path.count == 0)
		return COVERS_NONE;
	if (!fits || !path_draw(&path, mask))
		coverage_dense_stroke(mask, polyline, projection, width);
	return COVERS_SOME;
}

/* A contour that keeps to the sides of a rectangle has all of it inside, or none. */
static enum coverage contour_coverage(const struct path *contour, struct size size)
{
	double middle = size.height / 2.0;
	bool is_inside = false;

	for (size_t i = 0; i < contour->count; i++) {
		struct vertex a = contour->segments[i].from, b = contour->segments[i].to;

		if (a.x == 0 && b.x == 0)
			is_inside ^= (a.y < middle) != (b.y < middle);
		else if (!(a.x == size.width && b.x == size.width) && !(a.y == 0 && b.y == 0) &&
			 !(a.y == size.height && b.y == size.height))
			return COVERS_SOME;
	}
	return is_inside ? COVERS_ALL : COVERS_NONE;
}

enum coverage coverage_fill(struct coverage_mask *mask, const struct polyline *polyline,
			    struct projection projection)
{
	struct segment segments[MOST_SEGMENTS];
	struct path path = { .segments = segments };
	struct size size = rect_size(mask->rect);
	bool fits = polyline_visit_fill(polyline, projection, mask->rect, path_add, &path);
	enum coverage coverage = fits ? contour_coverage(&path, size) : COVERS_SOME;

	if (coverage == COVERS_ALL) {
		for (int y = 0; y < size.height; y++)
			memset(mask->cover[y], 255, (size_t)size.width);
	} else if (coverage == COVERS_SOME && (!fits || !path_draw(&path, mask))) {
		coverage_dense_fill(mask, polyline, projection);
	}
	return coverage;
}
