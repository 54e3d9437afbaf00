#include "base/region_merge.h"

#define LEAST_SHIFT 5
/* Painting this many needless pixels costs less than starting on another rectangle. */
#define SLACK 256

/* Its hull with any rectangle is that rectangle, with no test for being empty. */
#define BLANK ((struct rect){ INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN })

/* Tiles lie on multiples of their size, so gathering a second time finds the same boxes. */
struct mosaic {
	int shift_x, shift_y;
	struct offset first; /* tile */
	int32_t columns, rows;
	struct rect boxes[MOSAIC_TILES];
};

static struct rect joined(struct rect a, struct rect b)
{
	return (struct rect){ MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1) };
}

/* The tiles that it touches. */
static struct rect tiles_of(const struct mosaic *mosaic, struct rect rect)
{
	return (struct rect){ rect.x0 >> mosaic->shift_x, rect.y0 >> mosaic->shift_y,
			      ((rect.x1 - 1) >> mosaic->shift_x) + 1,
			      ((rect.y1 - 1) >> mosaic->shift_y) + 1 };
}

static void lay_out(struct mosaic *mosaic, struct rect hull)
{
	mosaic->shift_x = mosaic->shift_y = LEAST_SHIFT;
	while (rect_area(tiles_of(mosaic, hull)) > MOSAIC_TILES) {
		if (mosaic->shift_x == mosaic->shift_y)
			mosaic->shift_x++;
		else
			mosaic->shift_y++;
	}

	struct rect tiles = tiles_of(mosaic, hull);

	mosaic->first = (struct offset){ tiles.x0, tiles.y0 };
	mosaic->columns = rect_width(tiles);
	mosaic->rows = rect_height(tiles);
	for (int32_t i = 0; i < mosaic->columns * mosaic->rows; i++)
		mosaic->boxes[i] = BLANK;
}

/* Where a tile ends, or `limit` if that is sooner. */
static int32_t end_of(int32_t tile, int shift, int32_t limit)
{
	return (int32_t)MIN((tile + 1) * ((int64_t)1 << shift), limit);
}

static void spread(struct mosaic *mosaic, struct rect rect)
{
	struct rect tiles = tiles_of(mosaic, rect), part = rect;

	for (int32_t row = tiles.y0; row < tiles.y1; row++, part.y0 = part.y1) {
		struct rect *box = &mosaic->boxes[(row - mosaic->first.y) * mosaic->columns +
						  (tiles.x0 - mosaic->first.x)];

		part.x0 = rect.x0;
		part.y1 = end_of(row, mosaic->shift_y, rect.y1);
		for (int32_t column = tiles.x0; column < tiles.x1; column++, box++) {
			part.x1 = end_of(column, mosaic->shift_x, rect.x1);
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

/* Each run takes in the one above that it continues exactly, which is left empty. */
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

static int read_out(struct mosaic *mosaic, struct rect *rects)
{
	struct rect *above = mosaic->boxes, *runs = mosaic->boxes;
	int count = 0, above_count = 0;

	for (int32_t row = 0; row <= mosaic->rows; row++) {
		int run_count = row < mosaic->rows ? join_across(runs, mosaic->columns) : 0;

		join_down(above, above_count, runs, run_count);
		for (int i = 0; i < above_count; i++) {
			if (!rect_is_empty(above[i]))
				rects[count++] = above[i];
		}
		above = runs;
		above_count = run_count;
		runs += row < mosaic->rows ? mosaic->columns : 0;
	}
	return count;
}

int mosaic_gather(struct rect *rects, int count)
{
	struct mosaic mosaic;
	struct rect hull = BLANK;

	if (count == 0)
		return 0;
	for (int i = 0; i < count; i++)
		hull = joined(hull, rects[i]);
	lay_out(&mosaic, hull);
	for (int i = 0; i < count; i++)
		spread(&mosaic, rects[i]);
	return read_out(&mosaic, rects);
}
