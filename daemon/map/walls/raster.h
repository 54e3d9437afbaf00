/* Finds the cells under a shape in map pixels, on any layout, in time that follows their number. */
#pragma once

#include "map/object.h"
#include "map/walls/bitmap.h"

struct raster {
	const struct grid *grid;
	struct rect cells;  /* it finds no others */
	struct rect bounds; /* round those, in map pixels */
	struct pool *scratch;
	struct error *error;
	uint64_t work; /* so far, for all of its shapes */
};

/* Returning false is a failure, and ends the search. */
typedef bool span_visitor(void *data, struct cell_span span);
typedef bool cell_visitor(void *data, struct cell cell);

struct raster raster_start(const struct grid *grid, struct rect cells, struct pool *scratch,
			   struct error *error);

/* The cells whose centres the polygon holds. A centre on its top or left edge is inside. */
bool raster_fill(struct raster *raster, struct polygon polygon, span_visitor *visit, void *data);

/*
 * The cells that the segment passes through, in order. Touching a cell does not count. A segment
 * along an edge is in the cell below it, or right of it.
 */
bool raster_trace(struct raster *raster, struct vertex from, struct vertex to, cell_visitor *visit,
		  void *data);
