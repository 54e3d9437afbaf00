#include "map/grid.h"

#include <math.h>
#include <stdlib.h>

#include "protocol/text.h"

#define POINT_SCALE 4096

/* A place on the lattice; see grid.h. */
struct site {
	int64_t u, v;
};

static struct cell make_cell(int64_t col, int64_t row)
{
	return (struct cell){ (int32_t)col, (int32_t)row };
}

static struct site orthogonal_site(const struct grid *grid, int64_t col, int64_t row)
{
	return (struct site){ 2 * col, 2 * row };
}

static struct cell orthogonal_cell(const struct grid *grid, struct site site)
{
	return make_cell(site.u / 2, site.v / 2);
}

static struct site diamond_site(const struct grid *grid, int64_t col, int64_t row)
{
	return (struct site){ col - row + grid->rows - 1, col + row };
}

static struct cell diamond_cell(const struct grid *grid, struct site site)
{
	int64_t difference = site.u - (grid->rows - 1);

	return make_cell((site.v + difference) / 2, (site.v - difference) / 2);
}

static struct site staggered_site(const struct grid *grid, int64_t col, int64_t row)
{
	if (grid->stagger_x)
		return (struct site){ col, 2 * row + ((col & 1) ^ grid->stagger_even) };
	return (struct site){ 2 * col + ((row & 1) ^ grid->stagger_even), row };
}

static struct cell staggered_cell(const struct grid *grid, struct site site)
{
	if (grid->stagger_x)
		return make_cell(site.u, floor_div(site.v, 2));
	return make_cell(floor_div(site.u, 2), site.v);
}

static struct site slide_site(const struct grid *grid, int64_t col, int64_t row)
{
	return (struct site){ 2 * col + row, row };
}

static struct cell slide_cell(const struct grid *grid, struct site site)
{
	return make_cell((site.u - site.v) / 2, site.v);
}

static struct site site_of(const struct grid *grid, int64_t col, int64_t row);

/* Whether u + v is odd. It is the same for all cells of a grid. */
static int64_t parity(const struct grid *grid)
{
	struct site origin = site_of(grid, 0, 0);

	return (origin.u + origin.v) & 1;
}

static struct site rectangle_at(const struct grid *grid, struct map_point point)
{
	return (struct site){ 2 * floor_div(point.x, (int64_t)grid->tile.width * point.scale),
			      2 * floor_div(point.y, (int64_t)grid->tile.height * point.scale) };
}

/*
 * The diamonds' edges are two families of parallel lines, on which u + v and v - u change. One
 * floor for each finds the diamond. Both grow downward, so an edge belongs to the cell below it.
 */
static struct site diamond_at(const struct grid *grid, struct map_point point)
{
	struct size box = grid_box(grid);
	int64_t odd = parity(grid);
	int64_t unit = (int64_t)box.width * box.height * point.scale;
	int64_t across = 2 * point.x * box.height, down = 2 * point.y * box.width;
	int64_t sum = 2 * floor_div(down + across - (1 + odd) * unit, 2 * unit) + odd;
	int64_t difference = 2 * floor_div(down - across + (1 - odd) * unit, 2 * unit) + odd;

	return (struct site){ (sum - difference) / 2, (sum + difference) / 2 };
}

/* How far a hexagon's tip stands out from its sides, along the staggered axis. */
static int32_t hex_tip(const struct grid *grid)
{
	struct size box = grid_box(grid);

	return ((grid->stagger_x ? box.width : box.height) - grid->hex_side) / 2;
}

/* How far apart two neighbours in a line are, and two lines with one between them. */
static struct size pitch_of(const struct grid *grid)
{
	struct size pitch = grid_box(grid);

	if (grid->layout == LAYOUT_HEXAGONAL)
		*(grid->stagger_x ? &pitch.width : &pitch.height) =
			2 * (hex_tip(grid) + grid->hex_side);
	return pitch;
}

/*
 * Across the staggered axis, hexagons form strips. A point is in its strip's hexagon, unless it is
 * beside that one's tip, where the strip before reaches in.
 */
static struct site hexagon_at(const struct grid *grid, struct map_point point)
{
	struct size box = grid_box(grid);
	bool flat = grid->stagger_x;
	int64_t along = flat ? point.x : point.y, across = flat ? point.y : point.x;
	int64_t half = (int64_t)(flat ? box.height : box.width) / 2 * point.scale;
	int64_t step = (int64_t)(hex_tip(grid) + grid->hex_side) * point.scale;
	int64_t strip = floor_div(along, step), odd = (strip + parity(grid)) & 1;
	int64_t place = 2 * floor_div(across - odd * half, 2 * half) + odd;
	int64_t aside = across - (place + 1) * half;
	int64_t depth =
		(along - strip * step) * (half / point.scale) - llabs(aside) * hex_tip(grid);

	/* An edge belongs to the cell below: for the lower half of a left tip, the other one. */
	if (depth < 0 || (depth == 0 && flat && aside >= 0 && hex_tip(grid) > 0)) {
		strip--;
		place += aside < 0 ? -1 : 1;
	}
	return flat ? (struct site){ strip, place } : (struct site){ place, strip };
}

static const struct {
	const char *name;
	bool even_box; /* Tiled rounds the tile's size down to even numbers */
	struct site (*site)(const struct grid *grid, int64_t col, int64_t row);
	struct cell (*cell)(const struct grid *grid, struct site site);
	struct site (*site_at)(const struct grid *grid, struct map_point point);
} layouts[LAYOUT_COUNT] = {
	[LAYOUT_ORTHOGONAL] = { "orthogonal", false, orthogonal_site, orthogonal_cell,
				rectangle_at },
	[LAYOUT_DIAMOND] = { "diamond", false, diamond_site, diamond_cell, diamond_at },
	[LAYOUT_STAGGERED] = { "staggered", true, staggered_site, staggered_cell, diamond_at },
	[LAYOUT_SLIDE] = { "slide", false, slide_site, slide_cell, diamond_at },
	[LAYOUT_HEXAGONAL] = { "hexagonal", true, staggered_site, staggered_cell, hexagon_at },
};

static struct site site_of(const struct grid *grid, int64_t col, int64_t row)
{
	return layouts[grid->layout].site(grid, col, row);
}

const char *layout_name(enum layout layout)
{
	return layouts[layout].name;
}

bool layout_from_name(const char *name, enum layout *layout)
{
	for (int i = 0; i < LAYOUT_COUNT; i++) {
		if (text_is(name, layouts[i].name)) {
			*layout = (enum layout)i;
			return true;
		}
	}
	return false;
}

struct map_point map_point_from(double x, double y)
{
	return (struct map_point){ llround(x * POINT_SCALE), llround(y * POINT_SCALE),
				   POINT_SCALE };
}

struct map_point map_point_precise(double x, double y)
{
	int32_t scale = 1 << MIN(30, 60 - ilogb(fmax(fmax(fabs(x), fabs(y)), 1)));

	return (struct map_point){ llround(x * scale), llround(y * scale), scale };
}

struct size grid_box(const struct grid *grid)
{
	int32_t mask = layouts[grid->layout].even_box ? ~1 : ~0;
	struct size box = { grid->tile.width & mask, grid->tile.height & mask };

	if (grid->layout == LAYOUT_HEXAGONAL && grid->hex_box_fits_side) {
		int32_t tips =
			(grid->stagger_x ? grid->tile.width : grid->tile.height) - grid->hex_side;

		*(grid->stagger_x ? &box.width : &box.height) = tips / 2 * 2 + grid->hex_side;
	}
	return box;
}

bool grid_check(const struct grid *grid, struct error *error)
{
	struct size box = grid_box(grid);

	if (box.width == 0 || box.height == 0)
		return fail(error, ERROR_INVALID, "a %s map's tiles must be at least 2x2 pixels",
			    layout_name(grid->layout));
	if (grid->layout == LAYOUT_HEXAGONAL && hex_tip(grid) + grid->hex_side <= 0)
		return fail(error, ERROR_INVALID, "hexsidelength %d leaves the cells no %s",
			    grid->hex_side, grid->stagger_x ? "width" : "height");
	return true;
}

struct cell grid_cell_at(const struct grid *grid, struct map_point point)
{
	return layouts[grid->layout].cell(grid, layouts[grid->layout].site_at(grid, point));
}

struct map_point grid_cell_center(const struct grid *grid, struct cell cell)
{
	struct site site = site_of(grid, cell.col, cell.row);
	struct size pitch = pitch_of(grid), box = grid_box(grid);

	return (struct map_point){ site.u * pitch.width + box.width,
				   site.v * pitch.height + box.height, 2 };
}

struct cell grid_period(const struct grid *grid)
{
	bool is_staggered = layouts[grid->layout].site == staggered_site;

	return make_cell(1 + (is_staggered && grid->stagger_x),
			 1 + (is_staggered && !grid->stagger_x));
}

void grid_center_between(const struct grid *grid, double col, double row, double *x, double *y)
{
	struct cell first = { (int32_t)floor(col), (int32_t)floor(row) };

	*x = *y = 0;
	for (int i = 0; i < 4; i++) {
		struct cell cell = { first.col + i % 2, first.row + i / 2 };
		struct map_point center = grid_cell_center(grid, cell);
		double weight = (1 - fabs(col - cell.col)) * (1 - fabs(row - cell.row));

		*x += weight * map_point_x(center);
		*y += weight * map_point_y(center);
	}
}

bool grid_bounds(const struct grid *grid, struct rect cells, struct rect *bounds)
{
	/* The outermost boxes are in the corners, or next to them where lines are staggered. */
	const int32_t cols[] = { cells.x0, MIN(cells.x0 + 1, cells.x1 - 1),
				 MAX(cells.x1 - 2, cells.x0), cells.x1 - 1 };
	const int32_t rows[] = { cells.y0, MIN(cells.y0 + 1, cells.y1 - 1),
				 MAX(cells.y1 - 2, cells.y0), cells.y1 - 1 };
	struct size pitch = pitch_of(grid), box = grid_box(grid);

	*bounds = (struct rect){ 0 };
	for (int i = 0; i < 16; i++) {
		struct site site = site_of(grid, cols[i % 4], rows[i / 4]);
		int64_t x = site.u * pitch.width, y = site.v * pitch.height;
		int64_t x0 = floor_div(x, 2), x1 = ceil_div(x, 2) + box.width;
		int64_t y0 = floor_div(y, 2), y1 = ceil_div(y, 2) + box.height;

		if (MIN(x0, y0) < -GRID_MAX_EXTENT || MAX(x1, y1) > GRID_MAX_EXTENT)
			return false;
		*bounds = rect_hull(*bounds, (struct rect){ (int32_t)x0, (int32_t)y0, (int32_t)x1,
							    (int32_t)y1 });
	}
	return true;
}

struct rect grid_brick(const struct grid *grid)
{
	struct size box = grid_box(grid), size = pitch_of(grid);

	if (grid->layout != LAYOUT_ORTHOGONAL)
		size.height = (size.height + 1) / 2;
	return rect_at((box.width - size.width) / 2, -(box.height + size.height) / 2, size);
}

struct grid_walk grid_walk_start(const struct grid *grid, struct rect feet)
{
	struct size pitch = pitch_of(grid), box = grid_box(grid);
	bool orthogonal = grid->layout == LAYOUT_ORTHOGONAL;
	int32_t step = orthogonal ? 2 : 1;
	int64_t line_height = (int64_t)pitch.height * step;
	int32_t first = (int32_t)ceil_div(2 * ((int64_t)feet.y0 - box.height), line_height);
	int32_t end = (int32_t)ceil_div(2 * ((int64_t)feet.y1 - box.height), line_height);
	bool upward = orthogonal && grid->upward;

	return (struct grid_walk){
		.grid = grid,
		.u0 = (int32_t)ceil_div(2 * (int64_t)feet.x0, pitch.width),
		.u1 = (int32_t)ceil_div(2 * (int64_t)feet.x1, pitch.width),
		.v = step * (upward ? end - 1 : first),
		.v_step = upward ? -step : step,
		.lines_left = rect_is_empty(feet) ? 0 : end - first,
	};
}

bool grid_walk_next(struct grid_walk *walk, struct grid_line *line)
{
	if (walk->lines_left <= 0)
		return false;

	const struct grid *grid = walk->grid;
	struct size pitch = pitch_of(grid);
	struct site site = { walk->u0 + ((walk->u0 + walk->v + parity(grid)) & 1), walk->v };
	int32_t direction = grid->layout == LAYOUT_ORTHOGONAL && grid->leftward ? -1 : 1;

	line->count = (int32_t)(walk->u1 - site.u + 1) / 2;
	if (direction < 0)
		site.u += 2 * (int64_t)(line->count - 1);
	line->foot.x = (int32_t)floor_div(site.u * pitch.width, 2);
	line->foot.y = (int32_t)floor_div(site.v * pitch.height, 2) + grid_box(grid).height;
	line->foot_step = direction * pitch.width;
	line->cell = layouts[grid->layout].cell(grid, site);

	site.u += 2 * (int64_t)direction;

	struct cell next = layouts[grid->layout].cell(grid, site);

	line->cell_step = (struct cell){ next.col - line->cell.col, next.row - line->cell.row };
	walk->v += walk->v_step;
	walk->lines_left--;
	return true;
}

/* With flat tops, b is mirrored, so that the third pair of steps is the same for all hexagons. */
static bool has_flat_tops(const struct grid *grid)
{
	return grid->layout == LAYOUT_HEXAGONAL && grid->stagger_x;
}

struct node grid_node(const struct grid *grid, struct cell cell)
{
	if (grid_nodes_are_cells(grid))
		return (struct node){ cell.col, cell.row };

	struct site site = site_of(grid, cell.col, cell.row);
	int64_t u = site.u - parity(grid), b = (site.v - u) / 2;

	return (struct node){ (int32_t)((site.v + u) / 2),
			      (int32_t)(has_flat_tops(grid) ? -b : b) };
}

struct cell grid_node_cell(const struct grid *grid, struct node node)
{
	if (grid_nodes_are_cells(grid))
		return (struct cell){ node.a, node.b };

	int64_t b = has_flat_tops(grid) ? -(int64_t)node.b : node.b;

	return layouts[grid->layout].cell(grid,
					  (struct site){ node.a - b + parity(grid), node.a + b });
}

struct cell grid_neighbour(const struct grid *grid, struct cell cell, int step)
{
	return grid_node_cell(grid, node_stepped(grid_node(grid, cell), step));
}

/* Every cell is a hexagon: a diamond's sides have no length, and a rectangle's tips have none. */
static struct map_point corner_of(const struct grid *grid, struct cell cell, int index)
{
	struct size box = grid_box(grid), pitch = pitch_of(grid);
	struct site site = site_of(grid, cell.col, cell.row);
	bool flat = has_flat_tops(grid), hexagon = grid->layout == LAYOUT_HEXAGONAL;
	int32_t half = flat ? box.height : box.width;
	int32_t straight = grid->layout == LAYOUT_ORTHOGONAL ? box.height : 0;
	int32_t tip = hexagon ? 2 * hex_tip(grid) : box.height - straight;
	int32_t side = 2 * (hexagon ? grid->hex_side : straight);
	/* In half pixels: clockwise from the top, or with flat tops anticlockwise from the left. */
	const int32_t across[] = { half, 2 * half, 2 * half, half, 0, 0 };
	const int32_t along[] = { 0, tip, tip + side, 2 * tip + side, tip + side, tip };

	return (struct map_point){ site.u * pitch.width + (flat ? along : across)[index],
				   site.v * pitch.height + (flat ? across : along)[index], 2 };
}

bool grid_corner(const struct grid *grid, struct cell cell, int index, struct map_point *corner)
{
	bool hexagon = grid->layout == LAYOUT_HEXAGONAL;
	bool has_tips = hexagon ? hex_tip(grid) != 0 : grid->layout != LAYOUT_ORTHOGONAL;
	bool has_sides = hexagon ? grid->hex_side != 0 : grid->layout == LAYOUT_ORTHOGONAL;

	*corner = corner_of(grid, cell, index);
	return index % 3 == 0 ? has_tips : index % 3 == 1 || has_sides;
}

void grid_edge(const struct grid *grid, struct cell cell, int step, struct map_point ends[2])
{
	/* The corners at the two ends of each step's edge. Flat tops mirror them. */
	static const uint8_t rectangle[2][GRID_MAX_SIDES] = { { 1, 2, 4, 5 }, { 2, 4, 5, 1 } };
	static const uint8_t hexagon[2][GRID_MAX_SIDES] = { { 2, 3, 5, 0, 1, 4 },
							    { 3, 4, 0, 1, 2, 5 } };
	bool orthogonal = grid->layout == LAYOUT_ORTHOGONAL, flat = has_flat_tops(grid);

	for (int i = 0; i < 2; i++)
		ends[flat ? 1 - i : i] =
			corner_of(grid, cell, (orthogonal ? rectangle : hexagon)[i][step]);
}
