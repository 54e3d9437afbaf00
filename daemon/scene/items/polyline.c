#include "scene/items/polyline.h"

#include <math.h>

#define LEVELS 4

/* A line damages a rectangle round each part of it that is about this long. */
#define DAMAGE_STEP 32

/* In nanoseconds: for a square to test a segment, to start on it, and for each pixel along it. */
#define COST_OF_TEST 20
#define COST_OF_SEGMENT 1500
#define COST_OF_PIXEL 250
#define SQUARE_AREA (64.0 * 64)

/* A rectangle of world pixels and a margin round it, from that rectangle's top left corner. */
struct window {
	struct projection projection;
	struct box box;
};

static size_t run_length(int level)
{
	return (size_t)8 << 3 * level;
}

static size_t run_count(size_t segments, int level)
{
	return segments > run_length(level) ? howmany(segments, run_length(level)) : 0;
}

static size_t segment_count(const struct polyline *polyline)
{
	return polyline->style.is_area ? polyline->count : MAX(polyline->count - 1, 1);
}

/* The one after the last is the first. */
static struct vertex point_at(const struct polyline *polyline, size_t index)
{
	return polyline->points[index < polyline->count ? index : 0];
}

static struct box box_round(const struct polyline *polyline, size_t first, size_t last)
{
	struct box box = { point_at(polyline, first), point_at(polyline, first) };

	for (size_t i = first + 1; i <= last; i++) {
		struct vertex point = point_at(polyline, i);

		box.low = (struct vertex){ MIN(box.low.x, point.x), MIN(box.low.y, point.y) };
		box.high = (struct vertex){ MAX(box.high.x, point.x), MAX(box.high.y, point.y) };
	}
	return box;
}

static bool has_distances(const struct polyline *polyline)
{
	return polyline->style.dash > 0 || polyline->style.has_arrows;
}

static size_t all_runs(const struct polyline *polyline)
{
	size_t count = 0;

	for (int level = 0; level < LEVELS; level++)
		count += run_count(segment_count(polyline), level);
	return count;
}

static const double *distances_of(const struct polyline *polyline)
{
	return (const double *)(polyline->runs + all_runs(polyline));
}

size_t polyline_index_size(const struct polyline *polyline)
{
	return all_runs(polyline) * sizeof(struct box) +
	       (has_distances(polyline) ? polyline->count * sizeof(double) : 0);
}

void polyline_index(struct polyline *polyline, void *memory)
{
	size_t segments = segment_count(polyline);
	struct box *next = memory;

	polyline->runs = next;
	polyline->box = box_round(polyline, 0, segments);
	for (int level = 0; level < LEVELS && run_count(segments, level); level++) {
		size_t length = run_length(level);

		for (size_t first = 0; first < segments; first += length)
			*next++ = box_round(polyline, first, MIN(first + length, segments));
	}

	double *distances = (double *)next, sum = 0;

	for (size_t i = 0; has_distances(polyline) && i < polyline->count; i++) {
		distances[i] = sum;
		sum += distance_between(polyline->points[i], point_at(polyline, i + 1));
	}
}

double polyline_length(const struct polyline *polyline)
{
	return distances_of(polyline)[polyline->count - 1];
}

struct rect polyline_bounds(const struct polyline *polyline, struct projection projection)
{
	return rect_round(
		box_grown(project_box(projection, polyline->box), polyline_reach(polyline)));
}

static struct window window_on(struct rect rect, struct projection projection, double margin)
{
	projection.origin.x += rect.x0;
	projection.origin.y += rect.y0;
	return (struct window){ projection,
				box_grown(box_of_rect(rect_at(0, 0, rect_size(rect))), margin) };
}

static struct vertex to_window(const struct window *window, struct vertex point)
{
	return project(window->projection, point);
}

/* Whether the box with these opposite corners misses the other. */
static bool misses(const struct box *box, struct vertex a, struct vertex b)
{
	return MAX(a.x, b.x) < box->low.x || MIN(a.x, b.x) > box->high.x ||
	       MAX(a.y, b.y) < box->low.y || MIN(a.y, b.y) > box->high.y;
}

/*
 * The segment from the point at `index`, which moves on. A run that keeps clear of the window comes
 * as one segment, from its start to its end: that keeps clear too, and on the same side.
 */
static struct segment next_segment(const struct polyline *polyline, const struct window *window,
				   size_t *index)
{
	const struct box *runs = polyline->runs;
	size_t first = *index, length = 1, segments = segment_count(polyline);

	for (int level = 0;
	     level < LEVELS && segments > run_length(level) && first % run_length(level) == 0;
	     level++) {
		const struct box *run = &runs[first / run_length(level)];

		if (!misses(&window->box, to_window(window, run->low),
			    to_window(window, run->high)))
			break;
		length = run_length(level);
		runs += run_count(segments, level);
	}
	*index = MIN(first + length, segments);
	return (struct segment){ to_window(window, point_at(polyline, first)),
				 to_window(window, point_at(polyline, *index)), 0 };
}

/* The parts of a segment, from 0 to 1, at which it comes between two lines and leaves them. */
struct passage {
	double in, out;
};

static struct passage passage_of(double from, double to, double low, double high)
{
	if (from == to)
		return (struct passage){ 0, 1 };

	double a = clamp((low - from) / (to - from), 0, 1);
	double b = clamp((high - from) / (to - from), 0, 1);

	return (struct passage){ MIN(a, b), MAX(a, b) };
}

static void find_passages(const struct box *box, struct segment segment, struct passage *x,
			  struct passage *y)
{
	*x = passage_of(segment.from.x, segment.to.x, box->low.x, box->high.x);
	*y = passage_of(segment.from.y, segment.to.y, box->low.y, box->high.y);
}

/* False if nothing is left. */
static bool cut_to(const struct box *box, struct segment *segment)
{
	struct passage x, y;

	if (misses(box, segment->from, segment->to))
		return false;
	find_passages(box, *segment, &x, &y);

	double in = MAX(x.in, y.in), out = MIN(x.out, y.out);

	*segment = (struct segment){ vertex_between(segment->from, segment->to, in),
				     vertex_between(segment->from, segment->to, out), 0 };
	return in <= out;
}

bool polyline_visit_stroke(const struct polyline *polyline, struct projection projection,
			   struct rect rect, segment_visitor *visit, void *context)
{
	struct window window = window_on(rect, projection, polyline_reach(polyline));

	for (size_t index = 0; index < segment_count(polyline);) {
		size_t first = index;
		struct segment whole = next_segment(polyline, &window, &index), segment = whole;

		if (!cut_to(&window.box, &segment))
			continue;
		if (has_distances(polyline))
			segment.along = distances_of(polyline)[first] * projection.zoom +
					distance_between(whole.from, segment.from);
		if (!visit(context, segment))
			return false;
	}
	return true;
}

uint64_t polyline_cost(const struct polyline *polyline, struct projection projection,
		       struct rect rect)
{
	if (polyline->style.is_dot)
		return COST_OF_SEGMENT;
	rect = rect_intersection(rect, polyline_bounds(polyline, projection));

	struct window window = window_on(rect, projection, polyline_reach(polyline));
	double width = polyline->style.width, squares = (double)rect_area(rect) / SQUARE_AREA,
	       cost = 0;

	for (size_t index = 0;
	     squares > 0 && index < segment_count(polyline) && cost <= POLYLINE_SLOW;) {
		struct segment segment = next_segment(polyline, &window, &index);
		bool is_near = cut_to(&window.box, &segment);
		double dx = fabs(segment.to.x - segment.from.x),
		       dy = fabs(segment.to.y - segment.from.y);

		cost += COST_OF_TEST * (is_near ? dx * dy / SQUARE_AREA : squares);
		if (is_near)
			cost += COST_OF_SEGMENT +
				COST_OF_PIXEL * (1 + width / 32) * (dx + dy + width);
	}
	return (uint64_t)cost * (1 + has_distances(polyline)) * (polyline->style.outline ? 3 : 1);
}

/* Follows a contour from the nearest point within a box. Moves along one side come out as one. */
struct clipper {
	struct box box;
	struct segment pending;
	segment_visitor *visit;
	void *context;
};

static struct vertex nearest_in(const struct box *box, struct vertex point)
{
	/* Where a very long segment meets a side, rounding leaves the point just off it. */
	const double slack = 1.0 / 1024;

	return (struct vertex){
		point.x < box->low.x + slack	? box->low.x
		: point.x > box->high.x - slack ? box->high.x
						: point.x,
		point.y < box->low.y + slack	? box->low.y
		: point.y > box->high.y - slack ? box->high.y
						: point.y,
	};
}

static bool clipper_move(struct clipper *clipper, struct vertex point)
{
	struct segment last = clipper->pending;
	struct vertex to = nearest_in(&clipper->box, point);

	clipper->pending.to = to;
	if ((to.x == last.to.x && (to.x == last.from.x || to.y == last.to.y)) ||
	    (to.y == last.to.y && to.y == last.from.y))
		return true;
	clipper->pending.from = last.to;
	return clipper->visit(clipper->context, last);
}

static bool clipper_follow(struct clipper *clipper, struct segment segment)
{
	struct passage x, y;

	if (misses(&clipper->box, segment.from, segment.to))
		return clipper_move(clipper, segment.to);
	find_passages(&clipper->box, segment, &x, &y);

	/* The clipped contour turns only where the segment crosses the line of a side. */
	double in = MAX(x.in, y.in), out = MIN(x.out, y.out);
	const double turns[] = { MIN(x.in, y.in), MIN(in, out), MAX(in, out), MAX(x.out, y.out),
				 1 };

	for (size_t i = 0; i < LENGTH(turns); i++) {
		if (!clipper_move(clipper, vertex_between(segment.from, segment.to, turns[i])))
			return false;
	}
	return true;
}

bool polyline_visit_fill(const struct polyline *polyline, struct projection projection,
			 struct rect rect, segment_visitor *visit, void *context)
{
	struct window window = window_on(rect, projection, 0);
	struct vertex start = nearest_in(&window.box, to_window(&window, polyline->points[0]));
	struct clipper clipper = { window.box, { start, start, 0 }, visit, context };

	for (size_t index = 0; index < segment_count(polyline);) {
		if (!clipper_follow(&clipper, next_segment(polyline, &window, &index)))
			return false;
	}
	return visit(context, clipper.pending);
}

/* These two are about the centre of a rectangle of one pixel. */
static bool keeps_away(void *radius, struct segment segment)
{
	return distance_to_segment((struct vertex){ 0.5, 0.5 }, segment.from, segment.to) >
	       *(double *)radius;
}

static bool count_crossing(void *crossings, struct segment segment)
{
	struct vertex a = segment.from, b = segment.to;

	if ((a.y > 0.5) != (b.y > 0.5) && 0.5 < a.x + (0.5 - a.y) * (b.x - a.x) / (b.y - a.y))
		++*(size_t *)crossings;
	return true;
}

bool polyline_holds(const struct polyline *polyline, struct projection projection,
		    struct offset pixel)
{
	struct rect rect = rect_at(pixel.x, pixel.y, (struct size){ 1, 1 });
	double radius = MAX(polyline->style.width / 2 + outline_width(&polyline->style), 0.5);
	size_t crossings = 0;

	if (polyline->style.width > 0 &&
	    !polyline_visit_stroke(polyline, projection, rect, keeps_away, &radius))
		return true;
	if (polyline->style.is_area)
		polyline_visit_fill(polyline, projection, rect, count_crossing, &crossings);
	return crossings % 2;
}

struct trace {
	double reach;
	int count;
	struct rect rects[MERGE_TILES];
};

static bool trace_segment(void *context, struct segment segment)
{
	struct trace *trace = context;
	int steps = 1 + (int)(fmax(fabs(segment.to.x - segment.from.x),
				   fabs(segment.to.y - segment.from.y)) /
			      DAMAGE_STEP);

	if (trace->count + steps > MERGE_TILES)
		return false;
	for (int i = 0; i < steps; i++) {
		struct vertex a = vertex_between(segment.from, segment.to, (double)i / steps),
			      b = vertex_between(segment.from, segment.to, (i + 1.0) / steps);

		trace->rects[trace->count++] =
			(struct rect){ (int32_t)floor(MIN(a.x, b.x) - trace->reach),
				       (int32_t)floor(MIN(a.y, b.y) - trace->reach),
				       (int32_t)ceil(MAX(a.x, b.x) + trace->reach),
				       (int32_t)ceil(MAX(a.y, b.y) + trace->reach) };
	}
	return true;
}

void polyline_damage(const struct polyline *polyline, struct projection projection,
		     struct rect view, struct region *damage)
{
	struct rect rect = rect_intersection(polyline_bounds(polyline, projection), view);
	struct trace trace;

	if (damage->count > 0 && rect_contains(damage->rects[damage->count - 1], rect))
		return;
	trace.reach = polyline_reach(polyline);
	trace.count = 0;
	/* A frame with that much damage paints most of the view anyway. */
	if (rect_area(rect) <= 4 * DAMAGE_STEP * DAMAGE_STEP ||
	    damage->count > REGION_CAPACITY / 2 || polyline->style.is_area ||
	    !polyline_visit_stroke(polyline, projection, rect, trace_segment, &trace)) {
		region_add(damage, rect);
		return;
	}
	for (int i = merge_rects(trace.rects, trace.count); i-- > 0;)
		region_add(damage,
			   rect_intersection(rect_moved(trace.rects[i], rect.x0, rect.y0), rect));
}
