#include "map/object.h"

#include <math.h>

#include "map/layers/layer.h"

#define CURVE_TOLERANCE (1.0 / 256)
#define MAX_QUARTER_STEPS 1024

const char *shape_name(enum object_shape shape)
{
	static const char *const names[] = {
		[SHAPE_RECTANGLE] = "rectangle", [SHAPE_ELLIPSE] = "ellipse",
		[SHAPE_CAPSULE] = "capsule",	 [SHAPE_POINT] = "point",
		[SHAPE_POLYGON] = "polygon",	 [SHAPE_POLYLINE] = "polyline",
		[SHAPE_TEXT] = "text",		 [SHAPE_TILE] = "tile",
	};

	return names[shape];
}

static struct vertex to_map(const struct object *object, struct vertex own)
{
	return (struct vertex){
		object->origin.x + own.x * object->x_axis.x + own.y * object->y_axis.x,
		object->origin.y + own.x * object->x_axis.y + own.y * object->y_axis.y,
	};
}

static struct vertex to_own(const struct object *object, struct vertex point)
{
	struct vertex a = object->x_axis, b = object->y_axis;
	double x = point.x - object->origin.x, y = point.y - object->origin.y;
	double area = a.x * b.y - a.y * b.x;

	return (struct vertex){ (x * b.y - y * b.x) / area, (y * a.x - x * a.y) / area };
}

/* On a diamond map, x and y run along the cells' edges, a tile's height to a cell. */
static void find_axes(struct object *object, const struct grid *grid)
{
	struct vertex shift = layer_shift(object->layer);
	struct angle angle = angle_of(object->degrees);

	object->x_axis = (struct vertex){ 1, 0 };
	object->y_axis = (struct vertex){ 0, 1 };

	struct vertex position = { object->x, object->y };

	if (grid->layout == LAYOUT_DIAMOND) {
		double across = grid->tile.width / (2.0 * grid->tile.height);
		double col = object->x / grid->tile.height, row = object->y / grid->tile.height;

		/* Step for step as in Tiled, so that a half pixel is rounded the same way. */
		position.x = (col - row) * grid->tile.width / 2 +
			     floor(grid->rows * (grid->tile.width / 2.0));
		position.y = (col + row) * grid->tile.height / 2;
		if (object->shape != SHAPE_TILE && object->shape != SHAPE_TEXT) {
			object->x_axis = (struct vertex){ across, 0.5 };
			object->y_axis = (struct vertex){ -across, 0.5 };
		}
	}
	object->origin = (struct vertex){ position.x + shift.x, position.y + shift.y };
	rotate_point(angle, &object->x_axis.x, &object->x_axis.y);
	rotate_point(angle, &object->y_axis.x, &object->y_axis.y);
}

static void stretch(struct vertex *low, struct vertex *high, struct vertex point, bool first)
{
	*low = first ? point : (struct vertex){ fmin(low->x, point.x), fmin(low->y, point.y) };
	*high = first ? point : (struct vertex){ fmax(high->x, point.x), fmax(high->y, point.y) };
}

struct tile_transform object_tile_transform(const struct object *object, const struct grid *grid)
{
	struct alignment alignment = object->tile->tileset->alignment;

	if (!alignment.given)
		alignment = (struct alignment){ .x = grid->layout == LAYOUT_DIAMOND, .y = 2 };
	return (struct tile_transform){
		.flags = object->flags,
		.hexagonal = grid->layout == LAYOUT_HEXAGONAL,
		.tint = layer_tint(object->layer),
		.x = -alignment.x * object->width / 2,
		.y = -alignment.y * object->height / 2,
		.width = object->width,
		.height = object->height,
		.pivot_x = object->origin.x - object->foot.x,
		.pivot_y = object->origin.y - object->foot.y,
		.degrees = object->degrees,
	};
}

static void find_box(struct object *object, const struct grid *grid)
{
	struct vertex corner = { 0, 0 };

	if (object->shape == SHAPE_POINT)
		object->width = object->height = 0;
	if (object->shape == SHAPE_TILE) {
		struct size size = tile_size(object->tile);
		struct offset offset = object->tile->tileset->offset;

		object->width = object->width != 0 ? object->width : size.width;
		object->height = object->height != 0 ? object->height : size.height;

		struct tile_transform transform = object_tile_transform(object, grid);

		corner.x = transform.x + offset.x * object->width / size.width;
		corner.y = transform.y + offset.y * object->height / size.height;
	}
	stretch(&object->low, &object->high, corner, true);
	stretch(&object->low, &object->high,
		(struct vertex){ corner.x + object->width, corner.y + object->height }, false);
	for (size_t i = 0; i < object->vertex_count; i++)
		stretch(&object->low, &object->high, object->vertices[i], i == 0);
}

static bool find_bounds(struct object *object, struct error *error)
{
	struct vertex low = object->origin, high = object->origin;

	for (int i = 0; i < 4; i++) {
		struct vertex corner = { i & 1 ? object->high.x : object->low.x,
					 i & 2 ? object->high.y : object->low.y };

		stretch(&low, &high, to_map(object, corner), i == 0);
	}
	if (fmin(fmin(low.x, low.y), fmin(object->origin.x, object->origin.y)) < -GRID_MAX_EXTENT ||
	    fmax(fmax(high.x, high.y), fmax(object->origin.x, object->origin.y)) > GRID_MAX_EXTENT)
		return fail(error, ERROR_LIMIT, "it lies more than %d pixels from the origin",
			    GRID_MAX_EXTENT);
	object->foot = (struct offset){ (int32_t)object->origin.x, (int32_t)object->origin.y };
	object->bounds = (struct rect){ (int32_t)floor(low.x) - 1, (int32_t)floor(low.y) - 1,
					(int32_t)floor(high.x) + 2, (int32_t)floor(high.y) + 2 };
	return true;
}

static bool draw_text(struct object *object, struct pool *pool, struct text_context **text_context,
		      struct error *error)
{
	struct text_box box = { object->origin.x - object->foot.x,
				object->origin.y - object->foot.y, object->width, object->height,
				object->degrees };
	struct text_place place;
	const struct image *image =
		text_draw(text_context, pool, object->style, &box, &place, error);

	return image &&
	       placed_tile_init_image(object->placed, pool, image, 0, NO_TINT, place.at, error);
}

static struct vertex own_center(const struct object *object)
{
	return (struct vertex){ (object->low.x + object->high.x) / 2,
				(object->low.y + object->high.y) / 2 };
}

static bool locate(struct object *object, const struct grid *grid, struct error *error)
{
	find_axes(object, grid);
	find_box(object, grid);
	return find_bounds(object, error);
}

static bool find_inner_point(struct object *object, struct pool *pool, struct error *error)
{
	object->inner = own_center(object);
	if (object->vertex_count == 0)
		return true;
	if (object->shape == SHAPE_POLYGON)
		return polygon_find_inner_point(object->vertices, object->vertex_count, object->low,
						object->high, pool, &object->inner, error);
	if (!object_holds(object, object_center(object)))
		object->inner = polyline_midpoint(object->vertices, object->vertex_count);
	/* The middle may be between two of its parts. */
	if (!object_holds(object, object_inner_point(object)))
		object->inner = object->vertices[0];
	return true;
}

bool object_measure(struct object *object, struct pool *pool, struct error *error)
{
	find_box(object, NULL);
	return find_bounds(object, error) && find_inner_point(object, pool, error);
}

bool object_place(struct object *object, const struct grid *grid, struct pool *pool,
		  struct text_context **text_context, struct error *error)
{
	if (!locate(object, grid, error) || !find_inner_point(object, pool, error))
		return false;
	if (!object->visible || (object->shape != SHAPE_TILE && object->shape != SHAPE_TEXT))
		return true;
	object->placed = pool_alloc(pool, 1, sizeof(*object->placed), error);
	if (!object->placed)
		return false;
	if (object->shape == SHAPE_TILE) {
		struct tile_transform transform = object_tile_transform(object, grid);

		if (!placed_tile_init(object->placed, pool, object->tile, &transform, error))
			return false;
	} else if (!draw_text(object, pool, text_context, error)) {
		return false;
	}
	object->placed->alpha = opacity_to_alpha(object->opacity);
	object->bounds = rect_hull(
		object->bounds, rect_moved(object->placed->reach, object->foot.x, object->foot.y));
	return true;
}

bool object_attach_to_tile(struct object *object, struct tile *tile, struct error *error)
{
	struct size size = tile->tileset->isometric_grid;
	struct grid grid = { tileset_is_isometric(tile->tileset) ? LAYOUT_DIAMOND
								 : LAYOUT_ORTHOGONAL,
			     size, .cols = 1, .rows = 1 };

	if (!locate(object, &grid, error))
		return false;
	object->next_shape = tile->shapes;
	tile->shapes = object;
	return true;
}

void object_move(struct object *object, struct offset distance)
{
	object->origin.x += distance.x;
	object->origin.y += distance.y;
	object->foot.x += distance.x;
	object->foot.y += distance.y;
	object->bounds = rect_moved(object->bounds, distance.x, distance.y);
}

struct vertex object_center(const struct object *object)
{
	return to_map(object, own_center(object));
}

struct vertex object_inner_point(const struct object *object)
{
	return to_map(object, object->inner);
}

struct size object_size(const struct object *object)
{
	double width = object->high.x - object->low.x, height = object->high.y - object->low.y;

	return (struct size){
		(int32_t)ceil(fabs(width * object->x_axis.x) + fabs(height * object->y_axis.x)),
		(int32_t)ceil(fabs(width * object->x_axis.y) + fabs(height * object->y_axis.y))
	};
}

static bool touches(const struct object *object, const struct vertex *vertices, size_t count,
		    struct vertex point)
{
	for (size_t i = 0; i < count; i++) {
		bool starts =
			i == 0 || (vertices == object->vertices && joint_jumps(object->joints, i));

		if (distance_to_segment(point, to_map(object, vertices[starts ? i : i - 1]),
					to_map(object, vertices[i])) <= OBJECT_TOUCH)
			return true;
	}
	return false;
}

bool object_holds(const struct object *object, struct vertex point)
{
	struct vertex low = object->low, high = object->high, center = own_center(object);
	struct vertex own = to_own(object, point);
	struct vertex half = { high.x - center.x, high.y - center.y };
	struct vertex off = { fabs(own.x - center.x), fabs(own.y - center.y) };
	double radius = fmin(half.x, half.y);

	if (object->shape == SHAPE_POLYLINE)
		return touches(object, object->vertices, object->vertex_count, point);
	if (radius == 0)
		return touches(object, (struct vertex[]){ low, high }, 2, point);

	switch (object->shape) {
	case SHAPE_POLYGON:
		return polygon_holds(object->vertices, object->vertex_count, own);
	case SHAPE_ELLIPSE:
		return hypot(off.x / half.x, off.y / half.y) <= 1;
	case SHAPE_CAPSULE:
		return hypot(fmax(off.x - half.x + radius, 0), fmax(off.y - half.y + radius, 0)) <=
		       radius;
	default:
		return own.x >= low.x && own.x < high.x && own.y >= low.y && own.y < high.y;
	}
}

static bool polygon_start(struct polygon *polygon, size_t room, struct pool *pool,
			  struct error *error)
{
	*polygon = (struct polygon){ pool_alloc(pool, room, sizeof(struct vertex), error), 0 };
	return polygon->corners != NULL;
}

bool cell_polygon(struct cell cell, const struct grid *grid, struct pool *pool,
		  struct polygon *polygon, struct error *error)
{
	struct map_point corner;

	if (!polygon_start(polygon, GRID_MAX_SIDES, pool, error))
		return false;
	for (int i = 0; i < GRID_MAX_SIDES; i++) {
		if (grid_corner(grid, cell, i, &corner))
			polygon->corners[polygon->count++] = vertex_of(corner);
	}
	return true;
}

/* Its box, with each corner rounded to a quarter of an ellipse with these radii. */
static bool rounded_polygon(const struct object *object, struct vertex radii, struct pool *pool,
			    struct polygon *polygon, struct error *error)
{
	double preview = fmax(1, M_SQRT2 * fmax(fabs(object->x_axis.x), fabs(object->y_axis.x)));
	double radius = fmax(radii.x, radii.y) * preview;
	int steps =
		(int)fmin(ceil(M_PI_4 * sqrt(radius / (2 * CURVE_TOLERANCE))), MAX_QUARTER_STEPS);

	if (!polygon_start(polygon, 4 * ((size_t)steps + 1), pool, error))
		return false;
	for (int quarter = 0; quarter < 4; quarter++) {
		struct vertex pivot = {
			quarter % 3 == 0 ? object->high.x - radii.x : object->low.x + radii.x,
			quarter < 2 ? object->high.y - radii.y : object->low.y + radii.y,
		};

		for (int i = 0; i <= steps; i++) {
			double angle = M_PI_2 * (quarter + (double)i / MAX(steps, 1));
			struct vertex own = { pivot.x + radii.x * cos(angle),
					      pivot.y + radii.y * sin(angle) };

			polygon->corners[polygon->count++] = to_map(object, own);
		}
	}
	return true;
}

bool object_polygon(const struct object *object, const struct grid *grid, struct pool *pool,
		    struct polygon *polygon, struct error *error)
{
	struct vertex half = { (object->high.x - object->low.x) / 2,
			       (object->high.y - object->low.y) / 2 };
	struct vertex center = object_center(object), radii = { 0, 0 };

	if (half.x == 0 && half.y == 0)
		return cell_polygon(cell_under(grid, center), grid, pool, polygon, error);
	if (object->shape == SHAPE_ELLIPSE)
		radii = half;
	if (object->shape == SHAPE_CAPSULE)
		radii.x = radii.y = fmin(half.x, half.y);
	if (object->vertex_count == 0)
		return rounded_polygon(object, radii, pool, polygon, error);
	if (!polygon_start(polygon, object->vertex_count, pool, error))
		return false;
	for (size_t i = 0; i < object->vertex_count; i++)
		polygon->corners[polygon->count++] = to_map(object, object->vertices[i]);
	return true;
}
