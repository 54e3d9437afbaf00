/* An SVG's picture, as a source of tiles that are drawn at the very zoom that they are shown at. */
#include "gfx/svg/svg.h"
#include "map/formats/svg/svg.h"

/* Each tile strokes every long path that crosses it, so smaller ones would take longer. */
#define TILE_SIDE 512
#define OVERVIEW_SIDE 768
#define CELLS_A_SIDE 256
/* At a zoom of 64, its pixels are still within reach. */
#define MAX_SIDE (1 << 23)

struct svg_source {
	struct tile_source source;
	struct svg_helper *helper;
	struct svg_document document;
};

static bool draw(struct tile_source *source, double zoom, struct offset corner, struct image *image,
		 const atomic_bool *cancelled, struct error *error)
{
	struct svg_source *svg = (struct svg_source *)source;

	return svg_helper_draw(svg->helper, &svg->document, zoom, corner, image, cancelled, error);
}

static void close_source(struct tile_source *source)
{
	svg_helper_release(((struct svg_source *)source)->helper);
}

static struct svg_source *open_source(struct pyramid *plan, const char *path,
				      struct svg_helper *helper, struct error *error)
{
	struct svg_source *svg = pool_alloc(&plan->pool, 1, sizeof(*svg), error);

	if (!svg)
		return NULL;
	svg->source = (struct tile_source){ .draw = draw, .close = close_source };
	svg->helper =
		helper ? svg_helper_hold(helper) : svg_helper_create(plan->pool.budget, error);
	plan->source = &svg->source;
	return svg->helper && svg_file_load(&svg->document.file, &plan->pool, path, error) ? svg
											   : NULL;
}

/* Drawing all of it once also refuses, at the load, one that is too slow or too large to draw. */
static bool draw_overview(struct pyramid *plan, struct svg_source *svg,
			  const atomic_bool *cancelled, struct error *error)
{
	if (!svg_helper_measure(svg->helper, &svg->document, cancelled, error))
		return false;

	struct vertex size = plan->size = svg->document.size;

	if (MAX(size.x, size.y) > MAX_SIDE)
		return fail(error, ERROR_LIMIT, "it is %.6gx%.6g units; a side can be at most %d",
			    size.x, size.y, MAX_SIDE);
	plan->tile_side = TILE_SIDE;
	plan->overview_zoom = OVERVIEW_SIDE / MAX(size.x, size.y);
	size = vertex_scaled(size, plan->overview_zoom);

	struct rect all = { 0, 0, (int32_t)fmax(ceil(size.x), 1), (int32_t)fmax(ceil(size.y), 1) };

	plan->overview = plan_draw(plan, plan->overview_zoom, all, &plan->pool, cancelled, error);
	return plan->overview != NULL;
}

static void lay_out_cells(struct map *map, int32_t cell_size)
{
	struct vertex size = map->plan->size;
	int32_t side = cell_size > 0 ? cell_size
				     : (int32_t)fmax(round(MAX(size.x, size.y) / CELLS_A_SIDE), 1);

	map->bounds = (struct box){ .high = { ceil(size.x), ceil(size.y) } };
	map->grid = (struct grid){ LAYOUT_ORTHOGONAL,
				   { side, side },
				   (int32_t)ceil(size.x / side),
				   .rows = (int32_t)ceil(size.y / side) };
	map->extent = (struct rect){ 0, 0, map->grid.cols, map->grid.rows };
}

bool svg_map_read(struct map *map, const struct map_request *request, const atomic_bool *cancelled,
		  struct error *error)
{
	struct pyramid *plan = map->plan = pyramid_create(map->pool.budget, error);
	struct svg_source *svg =
		plan ? open_source(plan, map->path, request->svg_helper, error) : NULL;

	if (!svg || !map_add_layer(map, &svg_layer, "drawing", error) ||
	    !svg_read_objects(map, cancelled, error))
		return false;
	plan->path = svg->document.file.path;
	plan->min_level = INT32_MAX;
	map->background = 0xffffffff;
	if (!draw_overview(plan, svg, cancelled, error)) {
		error_locate(error, "%s", map->path);
		return false;
	}
	lay_out_cells(map, request->cell_size);
	return true;
}
