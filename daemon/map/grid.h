/*
 * The geometry of cells, in exact integer arithmetic, for painting and picking alike.
 *
 * Every layout is a numbering of the same lattice. A cell's box has its top left at
 * (u * pitch.width / 2, v * pitch.height / 2), and a line of cells has one v and every other u.
 */
#pragma once

#include "base/geometry.h"
#include "protocol/error.h"

/* No part of a map lies further than this many pixels from the origin. */
#define GRID_MAX_EXTENT (1 << 26)

enum layout {
	LAYOUT_ORTHOGONAL,
	LAYOUT_DIAMOND,
	LAYOUT_STAGGERED,
	LAYOUT_SLIDE,
	LAYOUT_HEXAGONAL,
	LAYOUT_COUNT,
};

struct cell {
	int32_t col, row;
};

static inline bool cell_equals(struct cell a, struct cell b)
{
	return a.col == b.col && a.row == b.row;
}

/* The point (x / scale, y / scale) in map pixels. A fraction, so that a pixel's centre is exact. */
struct map_point {
	int64_t x, y;
	int32_t scale;
};

struct grid {
	enum layout layout;
	struct size tile; /* as the map states it */
	int32_t cols, rows;
	bool stagger_x;	   /* columns are shifted down, rather than rows to the right */
	bool stagger_even; /* the even ones are shifted */
	int32_t hex_side;  /* the length of the two sides that run along the staggered axis */
	/* As since Tiled 1.10.1: along that axis, a box is two tips and the side, even if odd. */
	bool hex_box_fits_side;
	/* Orthogonal maps can be painted from the right, and from the bottom. */
	bool leftward, upward;
};

const char *layout_name(enum layout layout);
bool layout_from_name(const char *name, enum layout *layout);

/* To the nearest 1/4096 of a pixel. */
struct map_point map_point_from(double x, double y);
/* As near as it can be, which only an orthogonal grid's arithmetic has room for. */
struct map_point map_point_precise(double x, double y);

static inline double map_point_x(struct map_point point)
{
	return (double)point.x / point.scale;
}

static inline double map_point_y(struct map_point point)
{
	return (double)point.y / point.scale;
}

/* Fails if its tiles are too small for its layout. */
bool grid_check(const struct grid *grid, struct error *error);

/* The size of a cell's box. */
struct size grid_box(const struct grid *grid);

/* The cell whose shape holds this point. Exact; cells go on counting outside the map. */
struct cell grid_cell_at(const struct grid *grid, struct map_point point);

struct map_point grid_cell_center(const struct grid *grid, struct cell cell);

/* Cells this many columns or rows apart lie alike: 2 on a staggered axis, and otherwise 1. */
struct cell grid_period(const struct grid *grid);

/* A centre between cells: (0.5, 0) is half way from one centre to the next. */
void grid_center_between(const struct grid *grid, double col, double row, double *x, double *y);

/* The whole map pixels round the boxes of these cells; false if they lie too far out. */
bool grid_bounds(const struct grid *grid, struct rect cells, struct rect *bounds);

/* A rectangle round a cell's centre, relative to its foot. These bricks cover the plane. */
struct rect grid_brick(const struct grid *grid);

/* Cells side by side on the screen, in the order that they are painted. */
struct grid_line {
	int32_t count;
	struct cell cell, cell_step;
	/* The whole map pixel at or before the bottom left corner of the cell's box. */
	struct offset foot;
	int32_t foot_step;
};

static inline void grid_line_step(struct grid_line *line)
{
	line->count--;
	line->cell.col += line->cell_step.col;
	line->cell.row += line->cell_step.row;
	line->foot.x += line->foot_step;
}

/* The foot positions from which something that covers `reach` would touch the area. */
static inline struct rect feet_reaching(struct rect area, struct rect reach)
{
	return (struct rect){ area.x0 - reach.x1 + 1, area.y0 - reach.y1 + 1, area.x1 - reach.x0,
			      area.y1 - reach.y0 };
}

struct grid_walk {
	const struct grid *grid;
	int32_t u0, u1, v, v_step, lines_left;
};

/* Walks, back to front, the cells whose foot is in a rectangle of map pixels. */
struct grid_walk grid_walk_start(const struct grid *grid, struct rect feet);
bool grid_walk_next(struct grid_walk *walk, struct grid_line *line);

/*
 * Cells numbered along two axes that cross their edges, so that in every layout the same steps lead
 * to a cell's neighbours. On orthogonal and diamond maps, these are the column and the row.
 */
struct node {
	int32_t a, b;
};

#define GRID_MAX_SIDES 6

struct node grid_node(const struct grid *grid, struct cell cell);
struct cell grid_node_cell(const struct grid *grid, struct node node);

static inline bool grid_nodes_are_cells(const struct grid *grid)
{
	return grid->layout == LAYOUT_ORTHOGONAL || grid->layout == LAYOUT_DIAMOND;
}

/*
 * The first four cross the edges of a rectangle or a diamond, and the others its corners. The first
 * six cross the edges of a hexagon.
 */
static const struct node grid_steps[] = {
	{ 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 }, { -1, -1 },
};

static inline struct node node_stepped(struct node node, int step)
{
	return (struct node){ node.a + grid_steps[step].a, node.b + grid_steps[step].b };
}

static inline int grid_side_count(const struct grid *grid)
{
	return grid->layout == LAYOUT_HEXAGONAL ? 6 : 4;
}

/* The cell that one of those steps leads to. */
struct cell grid_neighbour(const struct grid *grid, struct cell cell, int step);

/* The ends of the edge that it crosses: clockwise round the cell, as seen on the screen. */
void grid_edge(const struct grid *grid, struct cell cell, int step, struct map_point ends[2]);

/* One of GRID_MAX_SIDES corners, in order round the cell. False if its shape lacks this one. */
bool grid_corner(const struct grid *grid, struct cell cell, int index, struct map_point *corner);
