#include "gfx/run_image.h"

#include <string.h>

static bool repeats_above(const uint32_t *row, int32_t y, int32_t width)
{
	return y > 0 && memcmp(row - width, row, (size_t)width * sizeof(*row)) == 0;
}

static size_t count_runs(const struct image *image)
{
	const uint32_t *row = image->pixels;
	int32_t width = image->size.width;
	size_t count = 0;

	for (int32_t y = 0; y < image->size.height; y++, row += width) {
		if (repeats_above(row, y, width))
			continue;
		count++;
		for (int32_t x = 1; x < width; x++)
			count += row[x] != row[x - 1];
	}
	return count;
}

struct run_image *run_image_create(struct pool *pool, const struct image *image,
				   struct error *error)
{
	const uint32_t *row = image->pixels;
	int32_t width = image->size.width, height = image->size.height;
	struct run_image *runs = pool_alloc(pool, 1,
					    sizeof(*runs) + (size_t)height * sizeof(void *) +
						    count_runs(image) * sizeof(struct pixel_run),
					    error);

	if (!runs)
		return NULL;
	runs->size = image->size;

	struct pixel_run *next = (struct pixel_run *)&runs->rows[height];

	for (int32_t y = 0; y < height; y++, row += width) {
		if (repeats_above(row, y, width)) {
			runs->rows[y] = runs->rows[y - 1];
			continue;
		}
		runs->rows[y] = next;
		for (int32_t x = 1; x <= width; x++) {
			if (x == width || row[x] != row[x - 1])
				*next++ = (struct pixel_run){ x, row[x - 1] };
		}
	}
	return runs;
}
