#include "map/walls/tile_shapes.h"

struct line_search {
	const struct grid *grid;
	struct vertex from, to;
	span_visitor *visit;
	void *data;
};

static bool visit_if_touched(void *data, struct cell cell)
{
	const struct line_search *line = data;
	struct vertex center = vertex_of(grid_cell_center(line->grid, cell));

	return distance_to_segment(center, line->from, line->to) > OBJECT_TOUCH ||
	       line->visit(line->data, span_of_cell(cell));
}

/* A line has no area. It covers the centres that it runs through, as it does for a pick. */
static bool cover_by_line(struct raster *raster, struct polygon line, span_visitor *visit,
			  void *data)
{
	for (size_t i = 1; i < line.count; i++) {
		struct line_search search = { raster->grid, line.corners[i - 1], line.corners[i],
					      visit, data };

		if (!raster_trace(raster, search.from, search.to, visit_if_touched, &search))
			return false;
	}
	return true;
}

bool tile_shapes_cover(struct raster *raster, const struct tile *tile,
		       const struct tile_transform *transform, struct vertex foot,
		       span_visitor *visit, void *data)
{
	const struct tileset *tileset = tile->tileset;
	int32_t grid_top = tileset_is_isometric(tileset)
				   ? tile_size(tile).height - tileset->isometric_grid.height
				   : 0;
	bool ok = true;

	for (const struct object *shape = tile->shapes; ok && shape; shape = shape->next_shape) {
		bool has_no_width = shape->low.x == shape->high.x,
		     has_no_height = shape->low.y == shape->high.y;
		struct polygon outline;

		/* A point in a tile marks a spot, such as a pivot. */
		if (has_no_width && has_no_height)
			continue;
		if (!object_polygon(shape, raster->grid, raster->scratch, &outline, raster->error))
			return false;
		for (struct vertex *at = outline.corners; at < outline.corners + outline.count;
		     at++) {
			at->y += grid_top;
			tile_transform_point(tile, transform, &at->x, &at->y);
			*at = (struct vertex){ foot.x + at->x, foot.y + at->y };
		}
		ok = shape->shape == SHAPE_POLYLINE || has_no_width || has_no_height
			     ? cover_by_line(raster, outline, visit, data)
			     : raster_fill(raster, outline, visit, data);
		pool_free(raster->scratch, outline.corners);
	}
	return ok;
}
