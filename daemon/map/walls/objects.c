/*
 * A solid object blocks the cells whose centres it covers. That alone would let routes through a
 * thin wall, so the outline blocks cells too: all that it crosses if the whole shape is thin, and
 * otherwise just enough to close the gaps in a thin part.
 */
#include "map/walls/objects.h"

#include <math.h>

#include "map/properties.h"
#include "map/walls/tile_shapes.h"

/* These are in cells. An outline blocks all that it crosses below the first thickness. */
#define THIN 0.499
#define MAY_HAVE_GAPS 0.999
/* Even a thick shape is thin this near to a corner, and further from a sharp one. */
#define CORNER_LENGTH 1.5
/* A shape that only overhangs the map's edge covers centres out here, and so is not thin. */
#define MARGIN 2

/* In pixels. It keeps an outline that runs along a cell's edge on the shape's own side. */
#define INSET 0x1p-6
/* In square pixels. Less than this is a rounding error. */
#define MIN_AREA 0x1p-16

struct blocker {
	struct raster raster;
	struct bitmap walls;
	struct vertex unit; /* the pixels across and down that make a cell's length */

	bool covers_a_center; /* of the object in hand */
	const uint8_t *joints;
	struct vertex from, to; /* its edge in hand */
	bool has_gap;
};

static bool block_span(void *data, struct cell_span span)
{
	struct blocker *blocker = data;

	blocker->covers_a_center = true;
	return bitmap_add_span(blocker->walls, span, blocker->raster.cells, blocker->raster.error);
}

static bool block_cell(void *data, struct cell cell)
{
	return block_span(data, span_of_cell(cell));
}

static bool lie_apart(struct vertex from, struct vertex to, struct vertex a, struct vertex b)
{
	double first = turn_of(from, to, a), second = turn_of(from, to, b);

	return MIN(first, second) < -MIN_AREA && MAX(first, second) > MIN_AREA;
}

/* Whether a route could step from this cell across the edge in hand. */
static bool is_gap(const struct blocker *blocker, struct cell cell)
{
	const struct grid *grid = blocker->raster.grid;
	struct vertex center = vertex_of(grid_cell_center(grid, cell));

	if (bitmap_has(blocker->walls, cell))
		return false;
	for (int step = 0; step < grid_side_count(grid); step++) {
		struct cell next = grid_neighbour(grid, cell, step);
		struct vertex other = vertex_of(grid_cell_center(grid, next));

		if (rect_holds(blocker->raster.cells, next.col, next.row) &&
		    !bitmap_has(blocker->walls, next) &&
		    lie_apart(blocker->from, blocker->to, center, other) &&
		    turn_of(center, other, blocker->from) * turn_of(center, other, blocker->to) <=
			    0)
			return true;
	}
	return false;
}

static bool note_gap(void *data, struct cell cell)
{
	struct blocker *blocker = data;

	blocker->has_gap = blocker->has_gap || is_gap(blocker, cell);
	return true;
}

static bool close_gap(void *data, struct cell cell)
{
	return !is_gap(data, cell) || block_cell(data, cell);
}

static bool trace_edge(struct blocker *blocker, struct vertex from, struct vertex to,
		       cell_visitor *visit)
{
	blocker->from = from;
	blocker->to = to;
	return raster_trace(&blocker->raster, from, to, visit, blocker);
}

/* Its corner at that index, which may count on round it, in cells. */
static struct vertex corner_in_cells(const struct blocker *blocker, struct polygon polygon,
				     size_t index)
{
	struct vertex corner = polygon.corners[index % polygon.count];

	return (struct vertex){ corner.x / blocker->unit.x, corner.y / blocker->unit.y };
}

/* The share of the edge from `corner` to `to` that is thin because another edge meets it there. */
static double corner_share(struct vertex corner, struct vertex to, struct vertex other)
{
	double length = distance_between(corner, to),
	       other_length = distance_between(corner, other);
	double along =
		(to.x - corner.x) * (other.x - corner.x) + (to.y - corner.y) * (other.y - corner.y);
	double sine = along > 0 ? fabs(turn_of(corner, to, other)) / (length * other_length) : 1;

	/* The slanted end of a thin wall is sharp too, but its other edge is short. */
	return fmax(CORNER_LENGTH, fmin(CORNER_LENGTH / sine, other_length)) / length;
}

/* An edge of a thick shape belongs to a thin part if it has a gap away from its corners. */
static bool close_thin_part(struct blocker *blocker, struct polygon polygon, size_t index)
{
	struct vertex from = polygon.corners[index],
		      to = polygon.corners[(index + 1) % polygon.count];
	struct vertex a = corner_in_cells(blocker, polygon, index);
	struct vertex b = corner_in_cells(blocker, polygon, index + 1);

	if (distance_between(a, b) <= 2 * CORNER_LENGTH)
		return true;

	double start =
		corner_share(a, b, corner_in_cells(blocker, polygon, index + polygon.count - 1));
	double end = 1 - corner_share(b, a, corner_in_cells(blocker, polygon, index + 2));

	blocker->has_gap = false;
	return start >= end || (trace_edge(blocker, vertex_between(from, to, start),
					   vertex_between(from, to, end), note_gap) &&
				(!blocker->has_gap || trace_edge(blocker, from, to, close_gap)));
}

/* `area` is the polygon's, whose sign tells on which side of the edge its inside is. */
static bool block_crossed(struct blocker *blocker, struct vertex from, struct vertex to,
			  double area)
{
	double length = hypot(to.x - from.x, to.y - from.y);
	double inset = fabs(area) > MIN_AREA && length > 0 ? copysign(INSET, area) / length : 0;
	struct vertex shift = { (from.y - to.y) * inset, (to.x - from.x) * inset };

	return trace_edge(blocker, (struct vertex){ from.x + shift.x, from.y + shift.y },
			  (struct vertex){ to.x + shift.x, to.y + shift.y }, block_cell);
}

/* In cells. `area` is in square pixels. */
static double thickness_of(const struct blocker *blocker, struct polygon polygon, double area)
{
	double perimeter = 0, longest = 0;

	for (size_t i = 0; i < polygon.count; i++) {
		double length = distance_between(corner_in_cells(blocker, polygon, i),
						 corner_in_cells(blocker, polygon, i + 1));

		if (joint_jumps(blocker->joints, (i + 1) % polygon.count))
			continue;
		perimeter += length;
		longest = fmax(longest, length);
	}
	area = fabs(area) / (blocker->unit.x * blocker->unit.y);
	/* A triangle is as thick as it is high over its longest edge. */
	if (polygon.count == 3 && longest > 0)
		return 2 * area / longest;

	/*
	 * The shorter side of a rectangle with this area and perimeter. That suits bent strips too.
	 */
	double square = perimeter * perimeter - 16 * area;

	return square > 0 ? (perimeter - sqrt(square)) / 4 : sqrt(area);
}

static bool block_polygon(struct blocker *blocker, struct polygon polygon)
{
	const struct vertex *corners = polygon.corners;
	double area = 0;

	for (size_t i = 0; i < polygon.count; i++)
		area += turn_of(corners[0], corners[i], corners[(i + 1) % polygon.count]) / 2;
	blocker->covers_a_center = false;

	bool ok = raster_fill(&blocker->raster, polygon, block_span, blocker);
	double thickness = thickness_of(blocker, polygon, area);
	bool is_thin = thickness < THIN || !blocker->covers_a_center;

	for (size_t i = 0; ok && i < polygon.count; i++) {
		struct vertex from = corners[i], to = corners[(i + 1) % polygon.count];

		if (joint_jumps(blocker->joints, (i + 1) % polygon.count))
			continue;
		if (is_thin)
			ok = block_crossed(blocker, from, to, area);
		else if (thickness < MAY_HAVE_GAPS)
			ok = trace_edge(blocker, from, to, close_gap);
		else
			ok = close_thin_part(blocker, polygon, i);
	}
	return ok;
}

static bool block_polyline(struct blocker *blocker, struct polygon line)
{
	for (size_t i = 1; i < line.count; i++) {
		if (!joint_jumps(blocker->joints, i) &&
		    !trace_edge(blocker, line.corners[i - 1], line.corners[i], block_cell))
			return false;
	}
	return true;
}

static bool block_shape(struct blocker *blocker, const struct object *object)
{
	struct raster *raster = &blocker->raster;
	struct polygon outline;

	blocker->joints = object->joints;
	if (object->low.x == object->high.x && object->low.y == object->high.y)
		return block_cell(blocker, cell_under(raster->grid, object_center(object)));
	if (!object_polygon(object, raster->grid, raster->scratch, &outline, raster->error))
		return false;

	bool ok = object->shape == SHAPE_POLYLINE ? block_polyline(blocker, outline)
						  : block_polygon(blocker, outline);

	pool_free(raster->scratch, outline.corners);
	return ok;
}

static bool block_object(struct blocker *blocker, const struct object *object, bool is_solid)
{
	if (!is_solid &&
	    !properties_block(object_properties(object), &is_solid, blocker->raster.error))
		return false;
	if (is_solid && !block_shape(blocker, object))
		return false;
	if (!object->tile || !object->tile->shapes)
		return true;

	struct tile_transform transform = object_tile_transform(object, blocker->raster.grid);

	return tile_shapes_cover(&blocker->raster, object->tile, &transform,
				 (struct vertex){ object->foot.x, object->foot.y }, block_span,
				 blocker);
}

/* In these units a cell has the area 1, and its box is a square. */
static struct vertex unit_of(const struct grid *grid)
{
	struct size box = grid_box(grid);
	double share = sqrt((double)rect_area(grid_brick(grid)) / box.width / box.height);

	return (struct vertex){ box.width * share, box.height * share };
}

bool objects_block(const struct map *map, struct bitmap walls, struct error *error)
{
	struct pool scratch = { .budget = map->pool.budget };
	struct rect cells = { map->extent.x0 - MARGIN, map->extent.y0 - MARGIN,
			      map->extent.x1 + MARGIN, map->extent.y1 + MARGIN };
	struct blocker blocker = { raster_start(&map->grid, cells, &scratch, error), walls,
				   .unit = unit_of(&map->grid) };

	for (size_t i = 0; i < map->layer_count; i++) {
		const struct layer *layer = map->layers[i];
		bool is_solid = layer_is_for_collision(layer);

		for (size_t j = 0; j < layer->objects.count; j++) {
			if (!block_object(&blocker, layer->objects.all[j], is_solid)) {
				error_locate(error, "object %d", layer->objects.all[j]->id);
				return false;
			}
		}
	}
	return true;
}
