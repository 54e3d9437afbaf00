/* Grids against polygons that are placed by the table of layouts in docs/commands.md. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "map/grid.h"

#define MAX_GRIDS 256
/* The searches try every cell whose column and row are within this of zero. */
#define FAR 40

/* The model counts in half pixels, in which every corner is whole. Corners go clockwise. */
struct polygon {
	int count;
	struct offset corners[GRID_MAX_SIDES];
};

static int32_t between(unsigned *seed, int32_t low, int32_t high)
{
	return low + rand_r(seed) % (high - low + 1);
}

static struct cell random_cell(unsigned *seed, int32_t far)
{
	return (struct cell){ between(seed, -far, far), between(seed, -far, far) };
}

static bool is_staggered(const struct grid *grid)
{
	return grid->layout == LAYOUT_STAGGERED || grid->layout == LAYOUT_HEXAGONAL;
}

/* The state of every test. The list ends with a grid that has no columns. */
static int list_grids(void **state)
{
	static const struct size tiles[] = { { 16, 8 }, { 7, 9 }, { 10, 7 }, { 13, 12 } };
	static struct grid grids[MAX_GRIDS];
	int count = 0;

	for (int i = 0; i < LAYOUT_COUNT * (int)LENGTH(tiles) * 8; i++) {
		struct grid grid = { .layout = (enum layout)(i / 8 % LAYOUT_COUNT),
				     .tile = tiles[i / 8 / LAYOUT_COUNT],
				     .cols = 5,
				     .rows = 4 + i % 2 };

		if (is_staggered(&grid)) {
			grid.stagger_x = i & 1;
			grid.stagger_even = i & 2;
		} else if (grid.layout == LAYOUT_ORTHOGONAL) {
			grid.leftward = i & 1;
			grid.upward = i & 2;
		}
		if (grid.layout == LAYOUT_HEXAGONAL)
			grid.hex_side = i & 4 ? 3 : 4;
		else if (i & 4)
			continue;
		grids[count++] = grid;
	}
	*state = grids;
	return 0;
}

static struct size model_size(const struct grid *grid)
{
	int32_t unit = is_staggered(grid) ? 2 : 1;

	return (struct size){ grid->tile.width / unit * unit, grid->tile.height / unit * unit };
}

/* In whole pixels, rounded down as Tiled does. */
static int32_t model_tip(const struct grid *grid)
{
	struct size size = model_size(grid);

	return ((grid->stagger_x ? size.width : size.height) - grid->hex_side) / 2;
}

static struct rect model_box(const struct grid *grid, struct cell cell)
{
	int32_t w = model_size(grid).width, h = model_size(grid).height;
	int32_t col = cell.col, row = cell.row, step = 2 * (model_tip(grid) + grid->hex_side);
	bool shifted = ((grid->stagger_x ? col : row) % 2 == 0) == grid->stagger_even;
	struct size size = { 2 * w, 2 * h };

	if (grid->layout == LAYOUT_ORTHOGONAL)
		return rect_at(2 * col * w, 2 * row * h, size);
	if (grid->layout == LAYOUT_DIAMOND)
		return rect_at((col - row + grid->rows - 1) * w, (col + row) * h, size);
	if (grid->layout == LAYOUT_SLIDE)
		return rect_at(2 * col * w + row * w, row * h, size);
	if (grid->stagger_x)
		return rect_at(col * step, 2 * row * h + shifted * h, size);
	return rect_at(2 * col * w + shifted * w, row * step, size);
}

static struct polygon model_shape(const struct grid *grid, struct cell cell)
{
	struct rect box = model_box(grid, cell);
	int32_t x0 = box.x0, y0 = box.y0, x1 = box.x1, y1 = box.y1;
	int32_t x = (x0 + x1) / 2, y = (y0 + y1) / 2;
	int32_t a = (grid->stagger_x ? x0 : y0) + 2 * model_tip(grid);
	int32_t b = a + 2 * grid->hex_side, tip = b + 2 * model_tip(grid);

	if (grid->layout == LAYOUT_ORTHOGONAL)
		return (struct polygon){ 4, { { x0, y0 }, { x1, y0 }, { x1, y1 }, { x0, y1 } } };
	if (grid->layout != LAYOUT_HEXAGONAL)
		return (struct polygon){ 4, { { x, y0 }, { x1, y }, { x, y1 }, { x0, y } } };
	if (grid->stagger_x)
		return (struct polygon){
			6, { { x0, y }, { a, y0 }, { b, y0 }, { tip, y }, { b, y1 }, { a, y1 } }
		};
	return (struct polygon){
		6, { { x, y0 }, { x1, a }, { x1, b }, { x, tip }, { x0, b }, { x0, a } }
	};
}

static struct offset model_foot(const struct grid *grid, struct cell cell)
{
	struct rect box = model_box(grid, cell);

	return (struct offset){ (int32_t)floor(box.x0 / 2.0), (int32_t)floor(box.y1 / 2.0) };
}

/* A point on an edge belongs to the polygon below that edge, or right of a vertical one. */
static bool polygon_holds(struct polygon polygon, struct map_point point)
{
	for (int i = 0; i < polygon.count; i++) {
		struct offset from = polygon.corners[i];
		struct offset to = polygon.corners[(i + 1) % polygon.count];
		int64_t dx = to.x - from.x, dy = to.y - from.y;
		int64_t side = dx * (2 * point.y - (int64_t)from.y * point.scale) -
			       dy * (2 * point.x - (int64_t)from.x * point.scale);

		if (side < 0 || (side == 0 && (dx < 0 || (dx == 0 && dy > 0))))
			return false;
	}
	return true;
}

/* The index of the corner at that point, or -1. */
static int corner_at(struct polygon polygon, struct map_point point)
{
	for (int i = 0; i < polygon.count; i++) {
		if ((int64_t)polygon.corners[i].x * point.scale == 2 * point.x &&
		    (int64_t)polygon.corners[i].y * point.scale == 2 * point.y)
			return i;
	}
	return -1;
}

static int shared_corners(struct polygon a, struct polygon b)
{
	int count = 0;

	for (int i = 0; i < a.count; i++)
		count += corner_at(b, (struct map_point){ a.corners[i].x, a.corners[i].y, 2 }) >= 0;
	return count;
}

static void assert_picks(const struct grid *grid, struct map_point point)
{
	struct cell cell = grid_cell_at(grid, point);
	bool holds = polygon_holds(model_shape(grid, cell), point);

	if (!holds)
		print_error(
			"%s %dx%d, stagger_x %d, even %d, side %d: (%f, %f) is not in cell %d,%d\n",
			layout_name(grid->layout), grid->tile.width, grid->tile.height,
			grid->stagger_x, grid->stagger_even, grid->hex_side, map_point_x(point),
			map_point_y(point), cell.col, cell.row);
	assert_true(holds);
}

static void every_half_pixel_is_in_the_shape_of_its_cell(void **state)
{
	for (const struct grid *grid = *state; grid->cols; grid++) {
		for (int64_t y = -36; y <= 36; y++) {
			for (int64_t x = -36; x <= 36; x++)
				assert_picks(grid, (struct map_point){ x, y, 2 });
		}
	}
}

static void picks_are_exact_far_out_and_at_any_scale(void **state)
{
	unsigned seed = 1;

	for (const struct grid *grid = *state; grid->cols; grid++) {
		for (int round = 0; round < 300; round++) {
			int32_t scale = between(&seed, 1, 1 << round % 19);
			int64_t x = between(&seed, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);
			int64_t y = between(&seed, -GRID_MAX_EXTENT, GRID_MAX_EXTENT);

			assert_picks(grid, (struct map_point){ x * scale + between(&seed, 0, scale),
							       y * scale + between(&seed, 0, scale),
							       scale });
		}
	}
}

static void a_center_is_the_middle_of_the_box_and_picks_its_cell(void **state)
{
	unsigned seed = 2;

	for (const struct grid *grid = *state; grid->cols; grid++) {
		for (int round = 0; round < 50; round++) {
			struct cell cell = random_cell(&seed, 100000);
			struct rect box = model_box(grid, cell);
			struct map_point center = grid_cell_center(grid, cell);

			assert_int_equal(4 * center.x, (int64_t)(box.x0 + box.x1) * center.scale);
			assert_int_equal(4 * center.y, (int64_t)(box.y0 + box.y1) * center.scale);
			assert_true(cell_equals(grid_cell_at(grid, center), cell));
		}
	}
}

static void a_fraction_of_a_cell_lies_between_two_centers(void **state)
{
	unsigned seed = 3;

	for (const struct grid *grid = *state; grid->cols; grid++) {
		for (int round = 0; round < 20; round++) {
			struct cell cell = random_cell(&seed, FAR),
				    step = { round % 2, !(round % 2) };
			struct rect from = model_box(grid, cell);
			struct rect to = model_box(
				grid, (struct cell){ cell.col + step.col, cell.row + step.row });
			double share = between(&seed, 0, 8) / 8.0, x, y;

			grid_center_between(grid, cell.col + share * step.col,
					    cell.row + share * step.row, &x, &y);
			assert_float_equal(
				2 * x, (from.x0 + from.x1) / 2.0 + share * (to.x0 - from.x0), 1e-3);
			assert_float_equal(
				2 * y, (from.y0 + from.y1) / 2.0 + share * (to.y0 - from.y0), 1e-3);
		}
	}
}

static int count_feet(const struct grid *grid, struct rect feet)
{
	int count = 0;

	for (int32_t row = -FAR; row <= FAR; row++) {
		for (int32_t col = -FAR; col <= FAR; col++) {
			struct offset foot = model_foot(grid, (struct cell){ col, row });

			count += rect_holds(feet, foot.x, foot.y);
		}
	}
	return count;
}

static bool is_painted_before(const struct grid *grid, struct offset a, struct offset b)
{
	if (a.y != b.y)
		return grid->upward ? a.y > b.y : a.y < b.y;
	return grid->leftward ? a.x > b.x : a.x < b.x;
}

/* The order is strict, so no cell comes twice, and the count then shows that none is left out. */
static void a_walk_visits_just_the_feet_in_its_rectangle_back_to_front(void **state)
{
	unsigned seed = 4;

	for (const struct grid *grid = *state; grid->cols; grid++) {
		for (int round = 0; round < 20; round++) {
			struct size size = { between(&seed, -2, 40), between(&seed, -2, 40) };
			struct rect feet =
				rect_at(between(&seed, -40, 20), between(&seed, -40, 20), size);
			struct grid_walk walk = grid_walk_start(grid, feet);
			struct offset last = { 0, 0 };
			struct grid_line line;
			int count = 0;

			while (grid_walk_next(&walk, &line)) {
				for (; line.count > 0; grid_line_step(&line), count++) {
					struct offset foot = model_foot(grid, line.cell);

					assert_int_equal(line.foot.x, foot.x);
					assert_int_equal(line.foot.y, foot.y);
					assert_true(rect_holds(feet, foot.x, foot.y));
					assert_true(!count || is_painted_before(grid, last, foot));
					last = foot;
				}
			}
			assert_int_equal(count, count_feet(grid, feet));
		}
	}
}

static void each_step_leads_to_another_cell_across_an_edge_or_a_corner(void **state)
{
	unsigned seed = 5;

	for (const struct grid *grid = *state; grid->cols; grid++) {
		for (int round = 0; round < 20; round++) {
			struct cell cell = random_cell(&seed, 1000), found[LENGTH(grid_steps)];
			struct polygon shape = model_shape(grid, cell);

			assert_int_equal(grid_side_count(grid), shape.count);
			for (int step = 0; step < (shape.count == 6 ? 6 : 8); step++) {
				found[step] = grid_neighbour(grid, cell, step);
				assert_int_equal(
					shared_corners(shape, model_shape(grid, found[step])),
					step < shape.count ? 2 : 1);
				for (int earlier = 0; earlier < step; earlier++)
					assert_false(cell_equals(found[earlier], found[step]));
			}
		}
	}
}

static void an_edge_runs_clockwise_between_a_cell_and_its_neighbour(void **state)
{
	unsigned seed = 6;

	for (const struct grid *grid = *state; grid->cols; grid++) {
		for (int round = 0; round < 60; round++) {
			struct cell cell = random_cell(&seed, 1000);
			struct polygon shape = model_shape(grid, cell);
			int step = round % shape.count;
			struct polygon other = model_shape(grid, grid_neighbour(grid, cell, step));
			struct map_point ends[2];

			grid_edge(grid, cell, step, ends);
			assert_true(corner_at(shape, ends[0]) >= 0);
			assert_int_equal(corner_at(shape, ends[1]),
					 (corner_at(shape, ends[0]) + 1) % shape.count);
			assert_true(corner_at(other, ends[0]) >= 0 &&
				    corner_at(other, ends[1]) >= 0);
		}
	}
}

static void cells_and_nodes_match_one_to_one(void **state)
{
	unsigned seed = 7;

	for (const struct grid *grid = *state; grid->cols; grid++) {
		for (int round = 0; round < 50; round++) {
			struct cell cell = random_cell(&seed, 100000);
			struct node node = { cell.col, cell.row };
			struct node back = grid_node(grid, grid_node_cell(grid, node));

			assert_true(cell_equals(grid_node_cell(grid, grid_node(grid, cell)), cell));
			assert_int_equal(back.a, node.a);
			assert_int_equal(back.b, node.b);
		}
	}
}

static void bounds_are_the_whole_pixels_round_every_box(void **state)
{
	unsigned seed = 8;

	for (const struct grid *grid = *state; grid->cols; grid++) {
		for (int round = 0; round < 50; round++) {
			struct cell first = random_cell(&seed, FAR);
			struct size size = { between(&seed, 1, 7), between(&seed, 1, 7) };
			struct rect cells = rect_at(first.col, first.row, size), hull = { 0 },
				    bounds;

			for (int32_t row = cells.y0; row < cells.y1; row++) {
				for (int32_t col = cells.x0; col < cells.x1; col++)
					hull = rect_hull(
						hull, model_box(grid, (struct cell){ col, row }));
			}
			assert_true(grid_bounds(grid, cells, &bounds));
			assert_int_equal(bounds.x0, (int32_t)floor(hull.x0 / 2.0));
			assert_int_equal(bounds.y0, (int32_t)floor(hull.y0 / 2.0));
			assert_int_equal(bounds.x1, (int32_t)ceil(hull.x1 / 2.0));
			assert_int_equal(bounds.y1, (int32_t)ceil(hull.y1 / 2.0));
		}
	}
}

static void cells_too_far_out_have_no_bounds(void **state)
{
	struct rect bounds;

	for (const struct grid *grid = *state; grid->cols; grid++) {
		assert_false(grid_bounds(grid, (struct rect){ 0, 0, 1000000000, 1 }, &bounds));
		assert_false(grid_bounds(grid, (struct rect){ 0, -1000000000, 1, 0 }, &bounds));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_half_pixel_is_in_the_shape_of_its_cell),
		cmocka_unit_test(picks_are_exact_far_out_and_at_any_scale),
		cmocka_unit_test(a_center_is_the_middle_of_the_box_and_picks_its_cell),
		cmocka_unit_test(a_fraction_of_a_cell_lies_between_two_centers),
		cmocka_unit_test(a_walk_visits_just_the_feet_in_its_rectangle_back_to_front),
		cmocka_unit_test(each_step_leads_to_another_cell_across_an_edge_or_a_corner),
		cmocka_unit_test(an_edge_runs_clockwise_between_a_cell_and_its_neighbour),
		cmocka_unit_test(cells_and_nodes_match_one_to_one),
		cmocka_unit_test(bounds_are_the_whole_pixels_round_every_box),
		cmocka_unit_test(cells_too_far_out_have_no_bounds),
	};

	return cmocka_run_group_tests(tests, list_grids, NULL);
}
