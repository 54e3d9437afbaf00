/* The rough picture during a change of zoom, which no screenshot shows. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "render/ring.h"

#undef fail
#include <cmocka.h>

#define OLD_ZOOM 4096
#define WHITE 0xffffffff

static const struct size size = { 131, 37 };

static uint8_t *pixel_of(const struct surface *surface, int32_t x, int32_t y)
{
	return surface_at(surface, floor_mod(x, size.width), floor_mod(y, size.height));
}

/* Each pixel holds its own place in the view. */
static void number_pixels(const struct ring_picture *picture)
{
	for (int32_t y = 0; y < size.height; y++) {
		for (int32_t x = 0; x < size.width; x++)
			memcpy(pixel_of(&picture->surface, picture->view.x0 + x,
					picture->view.y0 + y),
			       (const uint8_t[]){ (uint8_t)x, (uint8_t)y }, 2);
	}
}

static void check(const struct ring *ring, struct rect view, int32_t zoom, struct rect old)
{
	for (int32_t y = view.y0; y < view.y1; y++) {
		for (int32_t x = view.x0; x < view.x1; x++) {
			int32_t old_x = (int32_t)floor((x + 0.5) * OLD_ZOOM / zoom);
			int32_t old_y = (int32_t)floor((y + 0.5) * OLD_ZOOM / zoom);
			const uint8_t *pixel = pixel_of(&ring->surface, x, y);

			if (rect_holds(old, old_x, old_y)) {
				assert_in_range(abs(old.x0 + pixel[0] - old_x), 0, 2);
				assert_int_equal(old.y0 + pixel[1], old_y);
			} else {
				assert_int_equal(pixel[0] & pixel[1], 255);
			}
		}
	}
}

static void each_pixel_comes_from_near_its_place_or_is_background(void **state)
{
	unsigned seed = 5;

	for (int round = 0; round < 400; round++) {
		const struct pixel_format *format = &pixel_formats[round % PIXEL_FORMAT_COUNT];
		struct ring ring = { .kernels = kernels_best() };
		struct ring_picture picture = { .projection.zoom = OLD_ZOOM };
		int32_t zoom = 1000 + rand_r(&seed) % 11000;
		int32_t x = rand_r(&seed) % 900 - 450, y = rand_r(&seed) % 900 - 450;
		struct rect view = rect_at(x * zoom / OLD_ZOOM + rand_r(&seed) % 160 - 40,
					   y * zoom / OLD_ZOOM - 5, size);

		picture.view = rect_at(x, y, size);
		assert_true(surface_alloc(&ring.surface, format, size));
		assert_true(surface_alloc(&picture.surface, format, size));
		number_pixels(&picture);
		ring_draw_preview(&ring, view,
				  &(struct zoom_preview){ &picture, { .zoom = zoom }, WHITE });
		check(&ring, view, zoom, picture.view);
		surface_free(&ring.surface);
		surface_free(&picture.surface);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_pixel_comes_from_near_its_place_or_is_background),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
