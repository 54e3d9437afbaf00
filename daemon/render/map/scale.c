#include "render/map/scale.h"

#include <string.h>

#define MAX_TAPS 5
#define WHOLE 256

/*
 * Four pixels, or their channels in pairs. The compiler makes SSE2, NEON or plain code of them. A
 * row's last quad may read past it, into the canvas's slack.
 */
#define QUAD 4
typedef uint32_t quad __attribute__((vector_size(16)));
typedef uint16_t pairs __attribute__((vector_size(16)));

/* Of channels, 16 bits each: blue and red, and green and alpha. */
struct sums {
	pairs even, odd;
};

/* The source pixels of one row or column of the result. The weights add up to WHOLE. */
struct taps {
	int32_t first; /* counted from the source canvas's edge */
	uint16_t count, weights[MAX_TAPS];
};

/* The taps of every column, filled up with weights of 0 to the same count, and to whole quads. */
struct columns {
	int32_t width;
	int count;
	uint16_t first[SCALE_MAX_SIDE];
	quad weights[SCALE_MAX_SIDE / QUAD][MAX_TAPS]; /* in both halves */
};

static inline quad quad_load(const uint32_t *from)
{
	quad pixels;

	memcpy(&pixels, from, sizeof(pixels));
	return pixels;
}

static inline void quad_store(uint32_t *to, quad pixels, int32_t room)
{
	if (room >= QUAD) {
		memcpy(to, &pixels, sizeof(pixels));
		return;
	}
	for (int32_t i = 0; i < room; i++)
		to[i] = pixels[i];
}

static inline void add(struct sums *sums, quad pixels, pairs weights)
{
	sums->even += ((pairs)pixels & 255) * weights;
	sums->odd += ((pairs)pixels >> 8) * weights;
}

static inline pairs pairs_of(uint16_t number)
{
	return (pairs){ 0 } + number;
}

/* The weights added up to WHOLE. */
static inline quad mean(struct sums sums)
{
	return (quad)((sums.even + WHOLE / 2) >> 8 | ((sums.odd + WHOLE / 2) & 0xff00));
}

/*
 * `auto` takes just what the pixel covers: close in, that is crisp with an even edge. `smooth`
 * takes at least one source pixel's width, which close in is a linear blend. Lengths are in pixels
 * of the result. Both `at` and the source canvas's `edge` count from the map's own origin.
 */
static void find_taps(struct taps *taps, double at, double edge, const struct scaling *scaling)
{
	double zoom = scaling->zoom, center = at + 0.5;
	double width = MAX(1, scaling->filter == FILTER_SMOOTH ? zoom : 0);

	if (scaling->filter == FILTER_NEAREST) {
		*taps = (struct taps){ (int32_t)(floor(center / zoom) - edge), 1, { WHOLE } };
		return;
	}

	double start = center - width / 2, first = floor(start / zoom);

	*taps = (struct taps){ .first = (int32_t)(first - edge) };
	for (int given = 0; given < WHOLE; taps->count++) {
		double covered = MIN((first + taps->count + 1) * zoom - start, width);
		int total = (int)(covered * WHOLE / width + 0.5);

		taps->weights[taps->count] = (uint16_t)(total - given);
		given = total;
	}
}

/* One pixel more on each side is as far as the smooth filter reaches. */
struct rect scaling_source(const struct scaling *scaling, struct rect rect)
{
	struct box source = unproject_box((struct projection){ scaling->zoom, scaling->to_origin },
					  box_of_rect(rect));

	return rect_round(
		box_grown(project_box((struct projection){ 1, scaling->from_origin }, source), 1));
}

static void find_columns(struct columns *columns, struct rect rect, double edge,
			 const struct scaling *scaling)
{
	for (int32_t x = 0; x < roundup(columns->width, QUAD); x++) {
		struct taps taps;

		find_taps(&taps, scaling->to_origin.x + MIN(rect.x0 + x, rect.x1 - 1), edge,
			  scaling);
		columns->first[x] = (uint16_t)taps.first;
		columns->count = MAX(columns->count, taps.count);
		for (int i = 0; i < MAX_TAPS; i++)
			columns->weights[x / QUAD][i][x % QUAD] = taps.weights[i] * 0x10001U;
	}
}

static inline void mix_rows(uint32_t *row, const struct canvas *from, const struct taps *taps,
			    int count)
{
	const uint32_t *first = &from->pixels[(size_t)taps->first * from->stride];
	size_t width = (size_t)rect_width(from->rect), stride = from->stride;

	for (size_t x = 0; x < width; x += QUAD) {
		struct sums sums = { 0 };

#pragma GCC unroll 2
		for (int i = 0; i < count; i++)
			add(&sums, quad_load(first + i * stride + x), pairs_of(taps->weights[i]));
		quad_store(row + x, mean(sums), QUAD);
	}
}

static inline void mix_columns(uint32_t *to, const uint32_t *row, const struct columns *columns,
			       int count)
{
	for (size_t x = 0, width = (size_t)columns->width; x < width; x += QUAD) {
		const uint16_t *at = &columns->first[x];
		struct sums sums = { 0 };

#pragma GCC unroll 2
		for (int i = 0; i < count; i++) {
			const uint32_t *from = row + i;

			add(&sums, (quad){ from[at[0]], from[at[1]], from[at[2]], from[at[3]] },
			    (pairs)columns->weights[x / QUAD][i]);
		}
		quad_store(to + x, mean(sums), (int32_t)(width - x));
	}
}

/* Two taps are the usual number, and the compiler does well to know it. */
static void scale_row(uint32_t *to, const struct canvas *from, const struct taps *taps,
		      const struct columns *columns, uint32_t *scratch)
{
	const uint32_t *row = scratch;

	if (taps->count == 1)
		row = &from->pixels[(size_t)taps->first * from->stride];
	else if (taps->count == 2)
		mix_rows(scratch, from, taps, 2);
	else
		mix_rows(scratch, from, taps, taps->count);
	if (columns->count == 2)
		mix_columns(to, row, columns, 2);
	else
		mix_columns(to, row, columns, columns->count);
}

void canvas_scale(const struct canvas *to, struct rect rect, const struct canvas *from,
		  const struct scaling *scaling)
{
	uint32_t scratch[SCALE_MAX_SIDE + MAX_TAPS] = { 0 };
	int32_t above = -1; /* the one source row of the line above, if it had only one */
	struct columns columns = { .width = rect_width(rect), .count = 1 };

	find_columns(&columns, rect, scaling->from_origin.x + from->rect.x0, scaling);
	for (int32_t y = rect.y0; y < rect.y1; y++) {
		uint32_t *line = canvas_at(to, rect.x0, y);
		struct taps taps;

		find_taps(&taps, scaling->to_origin.y + y, scaling->from_origin.y + from->rect.y0,
			  scaling);
		if (taps.count == 1 && taps.first == above)
			memcpy(line, line - to->stride, (size_t)columns.width * 4);
		else
			scale_row(line, from, &taps, &columns, scratch);
		above = taps.count == 1 ? taps.first : -1;
	}
}

/* Of the columns of that many rows. */
static inline struct sums sum_down(const uint32_t *from, size_t stride, int rows, pairs weight)
{
	struct sums sums = { 0 };

#pragma GCC unroll 4
	for (int y = 0; y < rows; y++)
		add(&sums, quad_load(from + y * stride), weight);
	return sums;
}

static inline pairs add_neighbours(quad left, quad right)
{
	return (pairs)((quad){ left[0], left[2], right[0], right[2] } +
		       (quad){ left[1], left[3], right[1], right[3] });
}

/* Eight columns become four. */
static inline struct sums fold(struct sums left, struct sums right)
{
	return (struct sums){ add_neighbours((quad)left.even, (quad)right.even),
			      add_neighbours((quad)left.odd, (quad)right.odd) };
}

static inline struct sums sum_eight(const uint32_t *from, size_t stride, int side)
{
	pairs weight = pairs_of((uint16_t)(WHOLE / (side * side)));

	return fold(sum_down(from, stride, side, weight),
		    sum_down(from + QUAD, stride, side, weight));
}

void canvas_reduce(const struct canvas *to, const struct canvas *from, int shift)
{
	struct rect area = from->rect;
	size_t stride = from->stride, step = (size_t)QUAD << shift;

	for (int32_t y = area.y0; y < area.y1; y += 1 << shift) {
		const uint32_t *at = canvas_at(from, area.x0, y), *end = at + rect_width(area);
		uint32_t *line = canvas_at(to, area.x0 >> shift, y >> shift);

		for (; at < end; at += step, line += QUAD) {
			struct sums sums = shift == 1 ? sum_eight(at, stride, 2)
						      : fold(sum_eight(at, stride, 4),
							     sum_eight(at + step / 2, stride, 4));

			quad_store(line, mean(sums), QUAD);
		}
	}
}
