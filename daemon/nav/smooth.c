#include "nav/smooth.h"

#include "map/walls/raster.h"

/* Turns are moved until none gains by it, or this often. */
#define MAX_ROUNDS 64
#define SLACK (1 + 1e-9)
/* In map pixels. A run is traced this far to each side, so that it cannot graze a corner. */
#define HALF_WIDTH 0.125

struct smoother {
	struct cost_field *field;
	uint32_t floor;
	const struct grid *grid;
	struct raster raster;
	const atomic_bool *cancelled;
	struct error *error;
	bool has_failed;

	double sum, dearest; /* of the cells of the run in hand */
	size_t count;
};

struct stretch {
	double length, cost; /* the second is INFINITY if it meets a wall */
	double dearest;	     /* of its cells */
};

static double cost_at(struct smoother *smoother, struct cell cell)
{
	struct node node = grid_node(smoother->grid, cell);
	const struct field_page *page =
		field_page_of(smoother->field, smoother->floor, node, smoother->error);

	smoother->has_failed |= !page;
	return page ? page->costs[field_index(node)] : INFINITY;
}

static bool cross_cell(void *data, struct cell cell)
{
	struct smoother *smoother = data;
	double cost = cost_at(smoother, cell);

	smoother->sum += cost;
	smoother->dearest = MAX(smoother->dearest, cost);
	smoother->count++;
	return !isinf(cost);
}

static struct vertex center_of(const struct smoother *smoother, struct cell cell)
{
	return vertex_of(grid_cell_center(smoother->grid, cell));
}

static struct stretch measure(struct smoother *smoother, struct cell first, struct cell last)
{
	struct vertex from = center_of(smoother, first), to = center_of(smoother, last);
	struct stretch run = { distance_between(from, to), INFINITY, INFINITY };

	if (*smoother->cancelled)
		smoother->has_failed = !fail(smoother->error, ERROR_NOT_NOW, "it was cancelled");
	smoother->sum = smoother->dearest = 0;
	smoother->count = 0;
	smoother->raster.work = 0;
	if (smoother->has_failed || run.length == 0)
		return run;
	for (int side = -1; side <= 1; side += 2) {
		double share = side * HALF_WIDTH / run.length;
		struct vertex shift = { (from.y - to.y) * share, (to.x - from.x) * share };

		if (!raster_trace(&smoother->raster,
				  (struct vertex){ from.x + shift.x, from.y + shift.y },
				  (struct vertex){ to.x + shift.x, to.y + shift.y }, cross_cell,
				  smoother))
			return run;
	}
	run.cost = run.length * smoother->sum / (double)MAX(smoother->count, 1);
	run.dearest = smoother->dearest;
	return run;
}

static struct stretch joined(struct stretch a, struct stretch b)
{
	return (struct stretch){ a.length + b.length, a.cost + b.cost, MAX(a.dearest, b.dearest) };
}

/* It may not go nearer to a wall, or onto worse ground, to save distance. */
static bool is_no_worse(struct stretch run, struct stretch old)
{
	return !isinf(run.cost) && run.cost <= old.cost * SLACK &&
	       run.length <= old.length * SLACK && run.dearest <= old.dearest;
}

/* The way's own steps between two of its cells. Its first may be in a wall. */
static struct stretch steps_between(struct smoother *smoother, const struct cell *first,
				    const struct cell *last)
{
	struct stretch run = { 0 };

	for (const struct cell *cell = first; cell < last; cell++) {
		double length =
			distance_between(center_of(smoother, *cell), center_of(smoother, cell[1]));
		double after = cost_at(smoother, cell[1]), own = cost_at(smoother, *cell);
		double before = isinf(own) ? after : own;

		run = joined(run, (struct stretch){ length, length * (before + after) / 2,
						    MAX(before, after) });
	}
	return run;
}

static bool can_cut(struct smoother *smoother, const struct cell *first, const struct cell *last)
{
	return is_no_worse(measure(smoother, *first, *last), steps_between(smoother, first, last));
}

/* How many steps one run can replace. It doubles and then halves, so a long one is quickly found.
 */
static size_t longest_cut(struct smoother *smoother, const struct cell *first, size_t left)
{
	size_t good = 1, bad = 2;

	while (good < left && can_cut(smoother, first, first + MIN(bad, left))) {
		good = MIN(bad, left);
		bad *= 2;
	}
	for (bad = MIN(bad, left); good + 1 < bad;) {
		size_t middle = (good + bad) / 2;

		*(can_cut(smoother, first, first + middle) ? &good : &bad) = middle;
	}
	return good;
}

/* A single step of the way is always allowed, though it may start in a wall. */
static struct stretch measure_kept(struct smoother *smoother, struct cell first, struct cell last)
{
	struct stretch run = measure(smoother, first, last);
	const struct cell step[] = { first, last };

	return isinf(run.cost) ? steps_between(smoother, step, step + 1) : run;
}

/* Moves a turn toward either neighbour, or a step aside, if that gains. Returns whether it did. */
static bool move_turn(struct smoother *smoother, struct cell *turn, struct stretch best)
{
	struct vertex at = center_of(smoother, *turn);
	struct cell own = *turn;

	for (int i = 0; i < (int)LENGTH(grid_steps) + 6; i++) {
		int far = i - (int)LENGTH(grid_steps);
		struct cell cell =
			far < 0 ? grid_neighbour(smoother->grid, own, i)
				: cell_under(smoother->grid,
					     vertex_between(
						     at,
						     center_of(smoother, turn[far % 2 ? 1 : -1]),
						     ldexp(0.5, -(far & ~1))));
		struct vertex center = center_of(smoother, cell);

		if (distance_between(center_of(smoother, turn[-1]), center) +
			    distance_between(center, center_of(smoother, turn[1])) >=
		    best.length)
			continue;

		struct stretch run = measure(smoother, turn[-1], cell);

		if (!isinf(run.cost))
			run = joined(run, measure(smoother, cell, turn[1]));
		if (is_no_worse(run, best) && run.length * SLACK < best.length) {
			best = run;
			*turn = cell;
		}
	}
	return !cell_equals(own, *turn);
}

/* Drops the turns that are needless, and moves the others. Returns whether anything changed. */
static bool tighten(struct smoother *smoother, struct cell_list *turns)
{
	struct cell *cells = turns->cells;
	bool has_changed = false;
	size_t kept = 1;

	for (size_t i = 1; i + 1 < turns->count; i++) {
		struct cell three[] = { cells[kept - 1], cells[i], cells[i + 1] };
		struct stretch old = joined(measure_kept(smoother, three[0], three[1]),
					    measure_kept(smoother, three[1], three[2]));

		if (is_no_worse(measure(smoother, three[0], three[2]), old)) {
			has_changed = true;
			continue;
		}
		has_changed |= move_turn(smoother, &three[1], old);
		cells[kept++] = three[1];
	}
	cells[kept++] = cells[turns->count - 1];
	turns->count = kept;
	return has_changed;
}

bool smooth_way(struct cost_field *field, uint32_t floor, struct cell_list way,
		const atomic_bool *cancelled, struct cell_list *turns, struct error *error)
{
	const struct terrain *terrain = &field->terrains[floor];
	struct pool *pool = field->shapes->pool;
	struct rect extent = terrain->extent;
	/* It takes in the cells round the map, which count as walls. */
	struct rect cells = { extent.x0 - 2, extent.y0 - 2, extent.x1 + 2, extent.y1 + 2 };
	struct smoother smoother = {
		field,		floor,
		&terrain->grid, raster_start(&terrain->grid, cells, pool, error),
		cancelled,	.error = error
	};

	*turns = (struct cell_list){ pool_alloc(pool, way.count, sizeof(struct cell), error), 0 };
	if (!turns->cells)
		return false;
	for (size_t i = 0; i < way.count;
	     i += longest_cut(&smoother, &way.cells[i], way.count - 1 - i))
		turns->cells[turns->count++] = way.cells[i];
	for (int round = 0; round < MAX_ROUNDS && turns->count > 2 && tighten(&smoother, turns);)
		round++;
	return !smoother.has_failed;
}
