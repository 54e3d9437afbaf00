#include "gfx/sprite.h"

/* Blending is correct for any pixel, and is faster than starting a run as short as this. */
#define SHORT_RUN 8

static int32_t span_of(const uint32_t *row, int32_t x, int32_t width, uint32_t alpha)
{
	int32_t end = x;

	while (end < width && row[end] >> 24 == alpha)
		end++;
	return end - x;
}

/* Where the run of pixels to blend that starts here ends. */
static int32_t blend_end(const uint32_t *row, int32_t x, int32_t width)
{
	while (x < width) {
		int32_t gap = span_of(row, x, width, 0), solid = span_of(row, x, width, 255);

		if (gap >= SHORT_RUN || x + gap == width || solid >= SHORT_RUN)
			break;
		x += MAX(gap + solid, 1);
	}
	return x;
}

/* Returns the number of runs in the row, and stores them unless `runs` is NULL. */
static uint32_t sort_row(const uint32_t *row, int32_t width, struct run *runs)
{
	uint32_t count = 0;

	for (int32_t x = span_of(row, 0, width, 0); x < width; x += span_of(row, x, width, 0)) {
		int32_t solid = span_of(row, x, width, 255);
		int32_t end = solid >= SHORT_RUN ? x + solid : blend_end(row, x, width);

		if (runs)
			runs[count] = (struct run){ (uint16_t)x, (uint16_t)end, end == x + solid };
		count++;
		x = end;
	}
	return count;
}

static struct rect find_trimmed(const struct image *image)
{
	struct rect trimmed = { 0 };

	for (int32_t y = 0; y < image->size.height; y++) {
		const uint32_t *row = &image->pixels[(size_t)y * image->size.width];
		int32_t x0 = span_of(row, 0, image->size.width, 0), x1 = image->size.width;

		while (x1 > x0 && row[x1 - 1] >> 24 == 0)
			x1--;
		if (x0 < x1)
			trimmed = rect_hull(trimmed, (struct rect){ x0, y, x1, y + 1 });
	}
	return trimmed;
}

struct sprite *sprite_create(struct pool *pool, const struct image *image, struct error *error)
{
	struct rect trimmed = find_trimmed(image);
	int32_t width = rect_width(trimmed), height = rect_height(trimmed),
		stride = image->size.width;
	const uint32_t *pixels = &image->pixels[(size_t)trimmed.y0 * stride + trimmed.x0];
	size_t run_count = 0;

	for (int32_t y = 0; y < height; y++)
		run_count += sort_row(pixels + (size_t)y * stride, width, NULL);

	/* The sprite and its runs share one allocation, because they are read together. */
	size_t size = sizeof(struct sprite) + ((size_t)height + 1) * sizeof(uint32_t) +
		      run_count * sizeof(struct run);
	struct sprite *sprite = pool_alloc(pool, 1, size, error);

	if (!sprite)
		return NULL;

	uint32_t *row_runs = (uint32_t *)(sprite + 1);
	struct run *runs = (struct run *)(row_runs + height + 1);

	*sprite = (struct sprite){ image->size, trimmed, true, pixels, stride, runs, row_runs };
	for (int32_t y = 0; y < height; y++) {
		const uint32_t *row = pixels + (size_t)y * stride;

		row_runs[y + 1] = row_runs[y] + sort_row(row, width, &runs[row_runs[y]]);
		sprite->opaque &= span_of(row, 0, width, 255) == width;
	}
	return sprite;
}
