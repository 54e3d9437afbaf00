#include "demo/rasterizer.h"

#include <assert.h>
#include <math.h>
#include <string.h>
#include <wchar.h>

#include "demo/palette.h"

/* A pixel is the mean of 4x4 samples. Coverage is cheaper, but leaves gaps where faces meet. */
#define SAMPLES 4
#define MAX_WIDTH 320
#define SHADOW_BLUR 2
#define BLUR_AREA ((2 * SHADOW_BLUR + 1) * (2 * SHADOW_BLUR + 1))
#define SHADOW_ALPHA 78

struct span {
	int32_t start, end;
};

void shape_list_add(struct shape_list *shape_list, struct shape shape)
{
	shape.min = shape.max = shape.corners[0];
	for (size_t i = 1; i < LENGTH(shape.corners); i++) {
		struct point at = shape.corners[i];

		shape.min = (struct point){ MIN(shape.min.x, at.x), MIN(shape.min.y, at.y) };
		shape.max = (struct point){ MAX(shape.max.x, at.x), MAX(shape.max.y, at.y) };
	}
	if (shape.min.x == shape.max.x || shape.min.y == shape.max.y)
		return;
	assert(shape_list->count < MAX_SHAPES);
	shape_list->shapes[shape_list->count++] = shape;
}

static struct rect canvas_box(const struct shape_list *shape_list)
{
	struct rect box = { 0 };

	for (size_t i = 0; i < shape_list->count; i++) {
		const struct shape *shape = &shape_list->shapes[i];
		int32_t blur = shape->shadow ? SHADOW_BLUR : 0;

		box = rect_hull(box, (struct rect){ (int32_t)floorf(shape->min.x) - blur,
						    (int32_t)floorf(shape->min.y) - blur,
						    (int32_t)ceilf(shape->max.x) + blur,
						    (int32_t)ceilf(shape->max.y) + blur });
	}
	return box;
}

/* How far down the shape that line is, from 0 to 1. */
static float depth_in(const struct shape *shape, float y)
{
	return (y - shape->min.y) / (shape->max.y - shape->min.y);
}

/* The samples that a shape covers on a line, with `density` of them a pixel from `left` on. */
static struct span shape_span(const struct shape *shape, float y, int32_t left, float density)
{
	float from = shape->max.x, to = shape->min.x;

	if (y < shape->min.y || y >= shape->max.y)
		return (struct span){ 0, 0 };
	if (shape->round) {
		float depth = depth_in(shape, y);
		float inset = (from - to) * (0.5F - sqrtf(depth * (1 - depth)));

		from = shape->min.x + inset;
		to = shape->max.x - inset;
	}
	for (size_t i = 0; i < 4 && !shape->round; i++) {
		struct point a = shape->corners[i], b = shape->corners[(i + 1) % 4];

		if ((a.y <= y) == (b.y <= y))
			continue;

		float x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);

		from = MIN(from, x);
		to = MAX(to, x);
	}
	return (struct span){ (int32_t)((from - (float)left) * density + 0.5F),
			      (int32_t)((to - (float)left) * density + 0.5F) };
}

/* Replaces each value with the sum of those near it. */
static void blur_line(uint32_t *values, int32_t count, size_t step)
{
	uint32_t window[2 * SHADOW_BLUR + 1] = { 0 }, sum = 0;

	for (int32_t i = 0, slot = 0; i < count + SHADOW_BLUR; i++) {
		sum -= window[slot];
		window[slot] = i < count ? values[i * step] : 0;
		sum += window[slot];
		slot = slot == 2 * SHADOW_BLUR ? 0 : slot + 1;
		if (i >= SHADOW_BLUR)
			values[(i - SHADOW_BLUR) * step] = sum;
	}
}

/* The pixels serve as the shadow's mask until the last step. */
static void render_shadow(const struct shape_list *shape_list, struct rect box, uint32_t *pixels)
{
	int32_t width = rect_width(box), height = rect_height(box);
	uint32_t shades[BLUR_AREA + 1];

	for (size_t i = 0; i < shape_list->count; i++) {
		const struct shape *shape = &shape_list->shapes[i];

		for (int32_t y = (int32_t)floorf(shape->min.y);
		     shape->shadow && (float)y < shape->max.y; y++) {
			struct span span = shape_span(shape, (float)y + 0.5F, box.x0, 1);

			for (int32_t x = span.start; x < span.end; x++)
				pixels[(y - box.y0) * width + x] = 1;
		}
	}
	for (int32_t y = 0; y < height; y++)
		blur_line(&pixels[(size_t)y * width], width, 1);
	for (int32_t x = 0; x < width; x++)
		blur_line(&pixels[x], height, width);
	for (uint32_t i = 0; i <= BLUR_AREA; i++)
		shades[i] = pixel_premultiply(i * SHADOW_ALPHA / BLUR_AREA << 24 | SHADE);
	for (int32_t i = 0; i < width * height; i++)
		pixels[i] = shades[pixels[i]];
}

static uint32_t mean_of(uint32_t samples[SAMPLES][MAX_WIDTH * SAMPLES], int32_t x)
{
	uint32_t even = 0, odd = 0;

	for (int row = 0; row < SAMPLES; row++) {
		for (int i = 0; i < SAMPLES; i++) {
			even += samples[row][x * SAMPLES + i] & 0xff00ff;
			odd += samples[row][x * SAMPLES + i] >> 8 & 0xff00ff;
		}
	}
	return (even / (SAMPLES * SAMPLES) & 0xff00ff) | (odd / (SAMPLES * SAMPLES) & 0xff00ff)
								 << 8;
}

static void render_row(const struct shape_list *shape_list, struct rect box, float y,
		       uint32_t *pixels)
{
	uint32_t samples[SAMPLES][MAX_WIDTH * SAMPLES];
	struct span inked = { rect_width(box) * SAMPLES, 0 };

	for (int row = 0; row < SAMPLES; row++)
		memset(samples[row], 0, sizeof(uint32_t) * SAMPLES * rect_width(box));
	for (size_t i = 0; i < shape_list->count; i++) {
		const struct shape *shape = &shape_list->shapes[i];

		if (shape->shadow || y + 1 <= shape->min.y || y >= shape->max.y)
			continue;

		uint32_t color =
			0xff000000 | color_mix(shape->top, shape->bottom, depth_in(shape, y));

		for (int row = 0; row < SAMPLES; row++) {
			struct span span = shape_span(shape, y + ((float)row + 0.5F) / SAMPLES,
						      box.x0, SAMPLES);

			if (span.start >= span.end)
				continue;
			wmemset((wchar_t *)&samples[row][span.start], (wchar_t)color,
				span.end - span.start);
			inked = (struct span){ MIN(inked.start, span.start),
					       MAX(inked.end, span.end) };
		}
	}
	for (int32_t x = inked.start / SAMPLES; x * SAMPLES < inked.end; x++)
		pixels[x] = pixel_over(mean_of(samples, x), pixels[x]);
}

struct image *shape_list_render(const struct shape_list *shape_list, struct pool *pool,
				struct rect *box, struct error *error)
{
	*box = canvas_box(shape_list);
	assert(rect_width(*box) <= MAX_WIDTH);

	struct image *image = image_create(pool, rect_size(*box), error);

	if (!image)
		return NULL;
	render_shadow(shape_list, *box, image->pixels);
	for (int32_t y = 0; y < image->size.height; y++)
		render_row(shape_list, *box, (float)(box->y0 + y),
			   &image->pixels[(size_t)y * image->size.width]);
	return image;
}
