/* Masks that very many segments cross. Each is taken alone, so their crossings cost nothing. */
#include "render/items/coverage.h"

#include <math.h>

#include "render/items/dashes.h"

#define SAMPLES 4 /* along each side of a pixel */
#define SAMPLE_SIDE (COVERAGE_SIDE * SAMPLES)

/* The first of `count` unit steps whose middle is past `at`; or `count`. */
static int step_after(double at, int count)
{
	return (int)MIN(MAX(at + 0.5, 0), count);
}

struct stroking {
	double radius;
	/* Squares of distances: that within which a pixel can get no more ink, and each one's. */
	float enough, nearest[COVERAGE_SIDE][COVERAGE_SIDE];
	uint64_t open[COVERAGE_SIDE]; /* a bit for each pixel that can still get more */
	int open_rows;
};

/* A segment that runs downward, and what each of its rows needs. */
struct stroke {
	struct vertex from, way;
	double inverse_square;	/* of its length */
	double reach;		/* of its ink, to a pixel's centre */
	double slope, half_row; /* of the endless band that it lies in */
};

static struct stroke stroke_of(struct segment segment, double radius)
{
	bool is_down = segment.from.y <= segment.to.y;
	struct vertex a = is_down ? segment.from : segment.to;
	struct vertex b = is_down ? segment.to : segment.from, way = { b.x - a.x, b.y - a.y };
	double square = way.x * way.x + way.y * way.y, reach = radius + 0.5;
	bool is_level = way.y < 1e-9;

	return (struct stroke){
		.from = a,
		.way = way,
		.inverse_square = square > 1e-18 ? 1 / square : 0,
		.reach = reach,
		.slope = is_level ? 0 : way.x / way.y,
		.half_row = is_level ? INFINITY : reach * sqrt(square) / way.y,
	};
}

/* The pixels that it may touch in the row whose centre is `y` below its start. */
static uint64_t stroke_span(const struct stroke *stroke, double y)
{
	double beyond = MAX(-y, y - stroke->way.y), cap = stroke->reach;

	if (beyond > 0)
		cap = sqrt(MAX(cap * cap - beyond * beyond, 0));

	double left = MAX(y * stroke->slope - stroke->half_row, MIN(stroke->way.x, 0) - cap);
	double right = MIN(y * stroke->slope + stroke->half_row, MAX(stroke->way.x, 0) + cap);
	int first = step_after(stroke->from.x + left, COVERAGE_SIDE);
	int end = step_after(stroke->from.x + right, COVERAGE_SIDE);

	return first < end ? UINT64_MAX >> (64 - (end - first)) << first : 0;
}

static void stroke_row(struct stroking *stroking, const struct stroke *stroke, int row)
{
	double y = row + 0.5 - stroke->from.y;
	float *nearest = stroking->nearest[row];
	uint64_t open = stroking->open[row];

	for (uint64_t rest = stroke_span(stroke, y) & open; rest; rest &= rest - 1) {
		int col = __builtin_ctzll(rest);
		double x = col + 0.5 - stroke->from.x;
		double along = (x * stroke->way.x + y * stroke->way.y) * stroke->inverse_square;

		along = MIN(MAX(along, 0), 1);

		double dx = x - along * stroke->way.x, dy = y - along * stroke->way.y;
		float square = (float)(dx * dx + dy * dy);

		if (square < nearest[col]) {
			nearest[col] = square;
			open &= ~((uint64_t)(square <= stroking->enough) << col);
		}
	}
	stroking->open[row] = open;
	stroking->open_rows -= !open;
}

static bool stroke_segment(void *context, struct segment segment)
{
	struct stroking *stroking = context;
	struct stroke stroke = stroke_of(segment, stroking->radius);
	int end = step_after(stroke.from.y + stroke.way.y + stroke.reach, COVERAGE_SIDE);

	for (int row = step_after(stroke.from.y - stroke.reach, COVERAGE_SIDE); row < end; row++) {
		if (stroking->open[row])
			stroke_row(stroking, &stroke, row);
	}
	return stroking->open_rows > 0;
}

void coverage_dense_stroke(struct coverage_mask *mask, const struct polyline *polyline,
			   struct projection projection, double width)
{
	struct size size = rect_size(mask->rect);
	double radius = width / 2, most = MIN(width, 1);
	struct stroking stroking = { .radius = radius,
				     .enough = (float)((radius - 0.5) * (radius - 0.5)),
				     .open_rows = size.height };

	for (int y = 0; y < size.height; y++) {
		stroking.open[y] = UINT64_MAX >> (64 - size.width);
		for (int x = 0; x < size.width; x++)
			stroking.nearest[y][x] = INFINITY;
	}
	dashes_visit(polyline, projection, mask->rect, stroke_segment, &stroking);
	for (int y = 0; y < size.height; y++) {
		for (int x = 0; x < size.width; x++) {
			double depth = radius + 0.5 - sqrtf(stroking.nearest[y][x]);

			mask->cover[y][x] = (uint8_t)(MIN(MAX(depth, 0), most) * 255 + 0.5);
		}
	}
}

/* The samples at which a row goes in or out of the area. */
struct flips {
	bool of_row[SAMPLE_SIDE + 1][SAMPLE_SIDE + 1];
	/* Those of this row and all below: an upright segment takes two, however long it is. */
	bool downward[SAMPLE_SIDE + 1][SAMPLE_SIDE + 1];
};

static bool flip_segment(void *context, struct segment segment)
{
	struct flips *flips = context;
	struct vertex a = { segment.from.x * SAMPLES, segment.from.y * SAMPLES };
	struct vertex b = { segment.to.x * SAMPLES, segment.to.y * SAMPLES };
	int first = step_after(MIN(a.y, b.y), SAMPLE_SIDE);
	int end = step_after(MAX(a.y, b.y), SAMPLE_SIDE);

	if (a.x == b.x) {
		flips->downward[first][step_after(a.x, SAMPLE_SIDE)] ^= true;
		flips->downward[end][step_after(a.x, SAMPLE_SIDE)] ^= true;
	} else if (first < end) {
		double slope = (b.x - a.x) / (b.y - a.y);

		for (int row = first; row < end; row++)
			flips->of_row[row][step_after(a.x + (row + 0.5 - a.y) * slope,
						      SAMPLE_SIDE)] ^= true;
	}
	return true;
}

void coverage_dense_fill(struct coverage_mask *mask, const struct polyline *polyline,
			 struct projection projection)
{
	struct flips flips = { 0 };
	bool from_above[SAMPLE_SIDE] = { 0 };
	uint8_t counts[COVERAGE_SIDE][COVERAGE_SIDE] = { 0 };
	struct size size = rect_size(mask->rect);

	polyline_visit_fill(polyline, projection, mask->rect, flip_segment, &flips);
	for (int y = 0; y < size.height * SAMPLES; y++) {
		bool is_inside = false;

		for (int x = 0; x < size.width * SAMPLES; x++) {
			from_above[x] ^= flips.downward[y][x];
			is_inside ^= from_above[x] ^ flips.of_row[y][x];
			counts[y / SAMPLES][x / SAMPLES] += is_inside;
		}
	}
	for (int y = 0; y < size.height; y++) {
		for (int x = 0; x < size.width; x++)
			mask->cover[y][x] = (uint8_t)(counts[y][x] * 255 / (SAMPLES * SAMPLES));
	}
}
