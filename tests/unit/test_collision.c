/* Sliding feet, against the exact pick and against many small moves. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "map/blocked_cells.h"
#include "nav/collision.h"

#define SIDE 12
#define GRID_COUNT (LAYOUT_COUNT * 4 * 4)

struct field {
	struct budget budget;
	struct map *map;
};

static struct grid nth_grid(int n)
{
	static const struct size tiles[] = { { 32, 32 }, { 64, 32 }, { 45, 27 }, { 10, 14 } };

	return (struct grid){ .layout = (enum layout)(n / 16),
			      .tile = tiles[n % 4],
			      .cols = SIDE,
			      .rows = SIDE,
			      .stagger_x = n & 4,
			      .stagger_even = n & 8,
			      .hex_side = 5 + n % 2 };
}

static void field_init(struct field *field, struct grid grid)
{
	struct error error;

	*field = (struct field){ .budget.limit = SIZE_MAX };
	field->map = map_create(&field->budget, &error);
	field->map->grid = grid;
	field->map->extent = (struct rect){ 0, 0, SIDE, SIDE };
	assert_true(map_find_blocked(field->map, &error));
	assert_true(
		map_prepare_blocked(field->map, &(struct layer){ 0 }, field->map->extent, &error));
}

static void block(struct field *field, struct cell cell)
{
	uint32_t *rows = hash_get(&field->map->walls->chunks, chunk_key(cell));

	rows[cell.row] |= 1U << cell.col;
}

static struct vertex center_of(const struct grid *grid, struct cell cell)
{
	struct map_point center = grid_cell_center(grid, cell);

	return (struct vertex){ map_point_x(center), map_point_y(center) };
}

static void flood(const struct map *map, struct cell cell, bool reached[SIDE][SIDE])
{
	struct cell queue[SIDE * SIDE] = { cell };

	reached[cell.row][cell.col] = true;
	for (int head = 0, tail = 1; head < tail; head++) {
		for (int step = 0; step < grid_side_count(&map->grid); step++) {
			struct cell next = grid_neighbour(&map->grid, queue[head], step);

			if (!map_is_blocked(map, next) && !reached[next.row][next.col]) {
				reached[next.row][next.col] = true;
				queue[tail++] = next;
			}
		}
	}
}

/* Half of them aim straight through corners and along edges, where rounding decides. */
static struct vertex random_move(const struct grid *grid, unsigned *seed)
{
	double length = pow(10, rand_r(seed) % 7 - 2), angle = rand_r(seed);
	struct size box = grid_box(grid);

	if (rand_r(seed) % 2)
		return (struct vertex){ length * cos(angle), length * sin(angle) };
	length = ldexp(1, rand_r(seed) % 6 - 2);
	return (struct vertex){ length * box.width * (rand_r(seed) % 3 - 1),
				length * box.height * (rand_r(seed) % 3 - 1) };
}

static void feet_stay_in_the_cells_that_edges_join(void **state)
{
	for (unsigned n = 0, seed = 1; n < 8 * GRID_COUNT; n++) {
		const struct cell home = { SIDE / 2, SIDE / 2 };
		bool reached[SIDE][SIDE] = { 0 };
		struct field field;

		field_init(&field, nth_grid((int)(n % GRID_COUNT)));
		for (int i = 0; i < SIDE * SIDE; i++) {
			if (rand_r(&seed) % 100 < 45 && i != home.row * SIDE + home.col)
				block(&field, (struct cell){ i % SIDE, i / SIDE });
		}

		const struct grid *grid = &field.map->grid;
		struct vertex feet = center_of(grid, home);

		flood(field.map, home, reached);
		for (int i = 0; i < 200; i++) {
			feet = map_slide(field.map, feet, random_move(grid, &seed));

			struct cell cell = cell_under(grid, feet);

			assert_false(map_is_blocked(field.map, cell));
			assert_true(reached[cell.row][cell.col]);
			if (i % 8 == 0)
				feet = center_of(grid, cell);
		}
		map_destroy(field.map);
	}
}

static void on_open_ground_feet_go_all_the_way(void **state)
{
	for (unsigned n = 0, seed = 2; n < 20 * GRID_COUNT; n++) {
		struct field field;

		field_init(&field, nth_grid((int)(n % GRID_COUNT)));

		const struct grid *grid = &field.map->grid;
		struct vertex from = center_of(grid, (struct cell){ SIDE / 2, SIDE / 2 });
		struct vertex to = center_of(
			grid, (struct cell){ 2 + rand_r(&seed) % 8, 2 + rand_r(&seed) % 8 });
		struct vertex end =
			map_slide(field.map, from, (struct vertex){ to.x - from.x, to.y - from.y });

		assert_true(hypot(end.x - to.x, end.y - to.y) < 1e-6);
		map_destroy(field.map);
	}
}

static void feet_that_keep_pushing_come_to_an_exact_rest(void **state)
{
	for (unsigned n = 0, seed = 3; n < 8 * GRID_COUNT; n++) {
		struct field field;

		field_init(&field, nth_grid((int)(n % GRID_COUNT)));
		for (int i = 0; i < 30; i++)
			block(&field, (struct cell){ rand_r(&seed) % SIDE, rand_r(&seed) % SIDE });

		double angle = rand_r(&seed) % 8 * M_PI / 4;
		struct vertex push = { 7 * cos(angle), 7 * sin(angle) }, before;
		struct vertex feet = center_of(&field.map->grid, (struct cell){ 5, 5 });
		int moves = 0;

		do {
			before = feet;
			feet = map_slide(field.map, feet, push);
			assert_in_range(++moves, 1, 2000);
		} while (feet.x != before.x || feet.y != before.y);
		map_destroy(field.map);
	}
}

static void feet_slide_along_upright_and_slanted_walls(void **state)
{
	struct grid grid = { .tile = { 64, 32 }, .cols = SIDE, .rows = SIDE };
	struct field field;

	field_init(&field, grid);

	struct vertex end =
		map_slide(field.map, (struct vertex){ 10, 10 }, (struct vertex){ -100, 100 });

	assert_true(fabs(end.x) < 0.1 && fabs(end.y - 110) < 1e-6);
	map_destroy(field.map);

	grid.layout = LAYOUT_DIAMOND;
	field_init(&field, grid);
	end = map_slide(field.map, center_of(&grid, (struct cell){ 1, 1 }),
			(struct vertex){ 1e4, 0 });
	assert_true(hypot(end.x - SIDE * 64, end.y - SIDE * 16) < 0.1);
	map_destroy(field.map);
}

static void feet_slide_round_one_cell_that_they_meet_aslant(void **state)
{
	for (int n = 16; n < GRID_COUNT; n++) {
		const struct cell rock = { SIDE / 2, SIDE / 2 };
		struct field field;

		field_init(&field, nth_grid(n));
		block(&field, rock);

		const struct grid *grid = &field.map->grid;
		struct vertex center = center_of(grid, rock);
		bool across = grid->layout != LAYOUT_HEXAGONAL || grid->stagger_x;
		struct vertex push = { across, !across };
		struct vertex feet = { center.x + 1 - push.x * grid->tile.width,
				       center.y + 1 - push.y * grid->tile.height };

		for (int i = 0; i < 400; i++)
			feet = map_slide(field.map, feet, push);
		assert_true(across ? feet.x > center.x : feet.y > center.y);
		map_destroy(field.map);
	}
}

static void feet_leave_a_blocked_cell_and_do_not_return(void **state)
{
	struct field field;

	field_init(&field, nth_grid(0));
	block(&field, (struct cell){ 1, 1 });

	struct vertex out =
		map_slide(field.map, (struct vertex){ 48, 48 }, (struct vertex){ 40, 0 });
	struct vertex back = map_slide(field.map, out, (struct vertex){ -40, 0 });

	assert_true(out.x == 88 && back.x > 64 && back.x < 64.1);
	map_destroy(field.map);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(feet_stay_in_the_cells_that_edges_join),
		cmocka_unit_test(on_open_ground_feet_go_all_the_way),
		cmocka_unit_test(feet_that_keep_pushing_come_to_an_exact_rest),
		cmocka_unit_test(feet_slide_along_upright_and_slanted_walls),
		cmocka_unit_test(feet_slide_round_one_cell_that_they_meet_aslant),
		cmocka_unit_test(feet_leave_a_blocked_cell_and_do_not_return),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
