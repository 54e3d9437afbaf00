#include "map/walls/raster.h"

#include <math.h>

/* This is a few seconds. It bounds the time that a small file can take. */
#define MAX_WORK ((uint64_t)1 << 30)
/* In units of the work, where one is an edge that is tried against a row. */
#define WORD_WORK 2
#define PIECE_WORK 8
/* Each tile object repeats its tile's shapes, so a corner counts even if it is near no cell. */
#define CORNER_WORK 16

/* A fill picks out the edges that reach into this many rows, and then tries only those. */
#define BAND_ROWS 32
/* In cells. It is more than any rounding error, so a centre on an edge is always on one side. */
#define CENTER_BIAS 0x1p-22

/* In pixels. A trace leaves out a cell that it only enters by about this much. */
#define MIN_PIECE 0x1p-4
/* In pixels. It takes a segment off an edge between two cells, whatever the edge's slope. */
static const struct vertex trace_bias = { 0x1p-11, 0x1p-8 };

struct raster raster_start(const struct grid *grid, struct rect cells, struct pool *scratch,
			   struct error *error)
{
	struct raster raster = { grid, cells, .scratch = scratch, .error = error };

	if (!grid_bounds(grid, cells, &raster.bounds))
		raster.bounds = (struct rect){ -GRID_MAX_EXTENT, -GRID_MAX_EXTENT, GRID_MAX_EXTENT,
					       GRID_MAX_EXTENT };
	return raster;
}

static bool spend(struct raster *raster, uint64_t work)
{
	raster->work += work;
	return raster->work <= MAX_WORK ||
	       fail(raster->error, ERROR_LIMIT,
		    "the shapes that block cells are too many or too large");
}

struct edge {
	struct vertex from, to;
};

/*
 * Centres that are a period apart form a regular lattice, so a staggered grid is two of those. A
 * fill moves the polygon into a lattice's coordinates, where the centres are at whole numbers.
 */
struct fill {
	struct raster *raster;
	span_visitor *visit;
	void *data;

	struct cell origin, period;
	struct rect area; /* the raster's cells, in the lattice's coordinates */
	size_t count;
	struct vertex *corners;
	struct edge *band;
	double *crossings;
};

static struct vertex center_of(const struct grid *grid, int32_t col, int32_t row)
{
	return vertex_of(grid_cell_center(grid, (struct cell){ col, row }));
}

static void move_to_lattice(struct fill *fill, struct polygon polygon)
{
	const struct grid *grid = fill->raster->grid;
	struct cell origin = fill->origin, period = fill->period;
	struct rect cells = rect_moved(fill->raster->cells, -origin.col, -origin.row);
	struct vertex zero = center_of(grid, origin.col, origin.row);
	struct vertex across = center_of(grid, origin.col + period.col, origin.row);
	struct vertex down = center_of(grid, origin.col, origin.row + period.row);
	double unit = turn_of(zero, across, down);

	for (size_t i = 0; i < polygon.count; i++)
		fill->corners[i] = (struct vertex){
			turn_of(zero, polygon.corners[i], down) / unit - CENTER_BIAS,
			turn_of(zero, across, polygon.corners[i]) / unit - CENTER_BIAS,
		};
	fill->area = (struct rect){ (int32_t)ceil_div(cells.x0, period.col),
				    (int32_t)ceil_div(cells.y0, period.row),
				    (int32_t)ceil_div(cells.x1, period.col),
				    (int32_t)ceil_div(cells.y1, period.row) };
}

static int32_t first_at_or_after(double at, int32_t low, int32_t high)
{
	return (int32_t)clamp(ceil(at), low, high);
}

static bool fill_row(struct fill *fill, size_t edge_count, int32_t y)
{
	struct cell origin = fill->origin, period = fill->period;
	size_t count = 0;

	for (size_t i = 0; i < edge_count; i++)
		count += edge_crosses(fill->band[i].from, fill->band[i].to, y,
				      &fill->crossings[count]);
	sort_crossings(fill->crossings, count);
	for (size_t i = 0; i + 1 < count; i += 2) {
		int32_t first = first_at_or_after(fill->crossings[i], fill->area.x0, fill->area.x1);
		int32_t end =
			first_at_or_after(fill->crossings[i + 1], fill->area.x0, fill->area.x1);
		struct cell_span span = { origin.row + y * period.row,
					  origin.col + first * period.col,
					  origin.col + (end - 1) * period.col + 1, period.col };

		if (first == end)
			continue;
		fill->raster->work += (uint64_t)(span.end - span.first) / CHUNK_SIDE * WORD_WORK;
		if (!fill->visit(fill->data, span))
			return false;
	}
	return spend(fill->raster, edge_count + count * PIECE_WORK);
}

static bool fill_band(struct fill *fill, int32_t top, int32_t bottom)
{
	size_t count = 0;

	for (size_t i = 0; i < fill->count; i++) {
		struct edge edge = { fill->corners[i],
				     fill->corners[i + 1 < fill->count ? i + 1 : 0] };

		if (MAX(edge.from.y, edge.to.y) > top && MIN(edge.from.y, edge.to.y) < bottom)
			fill->band[count++] = edge;
	}
	for (int32_t y = top; y < bottom; y++) {
		if (!fill_row(fill, count, y))
			return false;
	}
	return spend(fill->raster, fill->count);
}

static bool fill_lattice(struct fill *fill, struct polygon polygon)
{
	double low = HUGE_VAL, high = -HUGE_VAL;

	move_to_lattice(fill, polygon);
	for (size_t i = 0; i < fill->count; i++) {
		low = MIN(low, fill->corners[i].y);
		high = MAX(high, fill->corners[i].y);
	}

	int32_t end = first_at_or_after(high, fill->area.y0, fill->area.y1);

	for (int32_t y = first_at_or_after(low, fill->area.y0, end); y < end; y += BAND_ROWS) {
		if (!fill_band(fill, y, MIN(y + BAND_ROWS, end)))
			return false;
	}
	return true;
}

bool raster_fill(struct raster *raster, struct polygon polygon, span_visitor *visit, void *data)
{
	struct pool pool = { .budget = raster->scratch->budget };
	struct fill fill = { raster, visit, data, .period = grid_period(raster->grid),
			     .count = polygon.count };

	fill.corners = pool_alloc(&pool, fill.count, sizeof(*fill.corners), raster->error);
	fill.band = pool_alloc(&pool, fill.count, sizeof(*fill.band), raster->error);
	fill.crossings = pool_alloc(&pool, fill.count, sizeof(*fill.crossings), raster->error);

	bool ok = fill.corners && fill.band && fill.crossings &&
		  spend(raster, (uint64_t)fill.count * CORNER_WORK);

	for (int32_t i = 0; ok && i < fill.period.col * fill.period.row; i++) {
		fill.origin = (struct cell){ i % fill.period.col, i / fill.period.col };
		ok = fill_lattice(&fill, polygon);
	}
	pool_clear(&pool);
	return ok;
}

struct trace {
	struct raster *raster;
	cell_visitor *visit;
	void *data;
	struct size box;
	struct cell last;
};

static bool enter_cell(struct trace *trace, struct cell cell)
{
	if (cell_equals(cell, trace->last) || !rect_holds(trace->raster->cells, cell.col, cell.row))
		return true;
	trace->last = cell;
	return trace->visit(trace->data, cell);
}

/* Every cell is convex, so it holds a piece whose two ends it holds. Other pieces are halved. */
static bool trace_piece(struct trace *trace, struct vertex from, struct vertex to)
{
	struct raster *raster = trace->raster;
	double width = fabs(to.x - from.x), height = fabs(to.y - from.y);

	if (MAX(from.x, to.x) < raster->bounds.x0 || MIN(from.x, to.x) > raster->bounds.x1 ||
	    MAX(from.y, to.y) < raster->bounds.y0 || MIN(from.y, to.y) > raster->bounds.y1)
		return true;
	if (!spend(raster, PIECE_WORK))
		return false;
	if (width <= trace->box.width && height <= trace->box.height) {
		struct cell cell = cell_under(raster->grid, from);

		if (cell_equals(cell, cell_under(raster->grid, to)))
			return enter_cell(trace, cell);
	}

	struct vertex middle = vertex_between(from, to, 0.5);

	return MAX(width, height) < 2 * MIN_PIECE ||
	       (trace_piece(trace, from, middle) && trace_piece(trace, middle, to));
}

bool raster_trace(struct raster *raster, struct vertex from, struct vertex to, cell_visitor *visit,
		  void *data)
{
	struct trace trace = {
		raster, visit, data, grid_box(raster->grid), { INT32_MAX, INT32_MAX }
	};

	if (!spend(raster, CORNER_WORK))
		return false;
	return (from.x == to.x && from.y == to.y) ||
	       trace_piece(&trace, (struct vertex){ from.x + trace_bias.x, from.y + trace_bias.y },
			   (struct vertex){ to.x + trace_bias.x, to.y + trace_bias.y });
}
