/*
 * Removes the overlaps from many rectangles in linear time. Each tile of a merge grid keeps the
 * bounding box of what falls on it. That covers far fewer pixels than whole tiles would.
 */
#include "base/region.h"

#define LEAST_SHIFT 5
/* Painting this many needless pixels costs less than starting on another rectangle. */
#define SLACK 256

/* The hull of this and any rectangle is that rectangle, so no test for emptiness is needed. */
#define BLANK ((struct rect){ INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN })

/* Tiles are aligned to multiples of their size, so a second merge finds the same boxes. */
struct merge_grid {
	int shift_x, shift_y;
	struct offset first; /* tile */
	int32_t columns, rows;
	struct rect boxes[MERGE_TILES];
};

static struct rect joined(struct rect a, struct rect b)
{
	return (struct rect){ MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1) };
}

/* The tiles of the merge grid that the rectangle touches. */
static struct rect tiles_of(const struct merge_grid *merge_grid, struct rect rect)
{
	return (struct rect){ rect.x0 >> merge_grid->shift_x, rect.y0 >> merge_grid->shift_y,
			      ((rect.x1 - 1) >> merge_grid->shift_x) + 1,
			      ((rect.y1 - 1) >> merge_grid->shift_y) + 1 };
}

static void lay_out(struct merge_grid *merge_grid, struct rect hull)
{
	merge_grid->shift_x = merge_grid->shift_y = LEAST_SHIFT;
	while (rect_area(tiles_of(merge_grid, hull)) > MERGE_TILES) {
		if (merge_grid->shift_x == merge_grid->shift_y)
			merge_grid->shift_x++;
		else
			merge_grid->shift_y++;
	}

	struct rect tiles = tiles_of(merge_grid, hull);

	merge_grid->first = (struct offset){ tiles.x0, tiles.y0 };
	merge_grid->columns = rect_width(tiles);
	merge_grid->rows = rect_height(tiles);
	for (int32_t i = 0; i < merge_grid->columns * merge_grid->rows; i++)
		merge_grid->boxes[i] = BLANK;
}

/* Where a tile ends, or `limit` if that is sooner. */
static int32_t end_of(int32_t tile, int shift, int32_t limit)
{
	return (int32_t)MIN((tile + 1) * ((int64_t)1 << shift), limit);
}

static void spread(struct merge_grid *merge_grid, struct rect rect)
{
	struct rect tiles = tiles_of(merge_grid, rect), part = rect;

	for (int32_t row = tiles.y0; row < tiles.y1; row++, part.y0 = part.y1) {
		struct rect *box =
			&merge_grid->boxes[(row - merge_grid->first.y) * merge_grid->columns +
					   (tiles.x0 - merge_grid->first.x)];

		part.x0 = rect.x0;
		part.y1 = end_of(row, merge_grid->shift_y, rect.y1);
		for (int32_t column = tiles.x0; column < tiles.x1; column++, box++) {
			part.x1 = end_of(column, merge_grid->shift_x, rect.x1);
			*box = joined(*box, part);
			part.x0 = part.x1;
		}
	}
}

/* A run can be too wide for rect_area(). */
static int64_t area_of(struct rect rect)
{
	return ((int64_t)rect.x1 - rect.x0) * rect_height(rect);
}

static bool goes_on(struct rect run, struct rect box)
{
	return box.x0 == run.x1 && area_of(joined(run, box)) - area_of(run) - area_of(box) <= SLACK;
}

/* Joins the boxes of a row into runs, in place, and returns their number. */
static int join_across(struct rect *boxes, int32_t columns)
{
	int count = 0;

	for (int32_t i = 0; i < columns; i++) {
		if (rect_is_empty(boxes[i]))
			continue;
		if (count > 0 && goes_on(boxes[count - 1], boxes[i]))
			boxes[count - 1] = joined(boxes[count - 1], boxes[i]);
		else
			boxes[count++] = boxes[i];
	}
	return count;
}

/* Merges each run with the run above it, if they line up exactly. The upper one becomes empty. */
static void join_down(struct rect *above, int above_count, struct rect *runs, int count)
{
	const struct rect *end = above + above_count;

	for (struct rect *run = runs; run < runs + count; run++) {
		while (above < end && above->x0 < run->x0)
			above++;
		if (above < end && above->x0 == run->x0 && above->x1 == run->x1 &&
		    above->y1 == run->y0) {
			run->y0 = above->y0;
			above->y1 = above->y0;
		}
	}
}

static int read_out(struct merge_grid *merge_grid, struct rect *rects)
{
	struct rect *above = merge_grid->boxes, *runs = merge_grid->boxes;
	int count = 0, above_count = 0;

	for (int32_t row = 0; row <= merge_grid->rows; row++) {
		int run_count = row < merge_grid->rows ? join_across(runs, merge_grid->columns) : 0;

		join_down(above, above_count, runs, run_count);
		for (int i = 0; i < above_count; i++) {
			if (!rect_is_empty(above[i]))
				rects[count++] = above[i];
		}
		above = runs;
		above_count = run_count;
		runs += row < merge_grid->rows ? merge_grid->columns : 0;
	}
	return count;
}

int merge_rects(struct rect *rects, int count)
{
	struct merge_grid merge_grid;
	struct rect hull = BLANK;

	if (count == 0)
		return 0;
	for (int i = 0; i < count; i++)
		hull = joined(hull, rects[i]);
	lay_out(&merge_grid, hull);
	for (int i = 0; i < count; i++)
		spread(&merge_grid, rects[i]);
	return read_out(&merge_grid, rects);
}
