/* Regions against a bitmap of the same pixels. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/region.h"

#define SIDE 96

static struct rect random_rect(unsigned *seed, int32_t largest)
{
	struct size size = { rand_r(seed) % largest, rand_r(seed) % largest };

	return rect_at(rand_r(seed) % (SIDE - size.width), rand_r(seed) % (SIDE - size.height),
		       size);
}

static void count_pixels(const struct region *region, uint8_t counts[SIDE][SIDE])
{
	memset(counts, 0, (size_t)SIDE * SIDE);
	for (int i = 0; i < region->count; i++) {
		struct rect rect = region->rects[i];

		assert_false(rect_is_empty(rect));
		for (int32_t y = rect.y0; y < rect.y1; y++) {
			for (int32_t x = rect.x0; x < rect.x1; x++)
				counts[y][x]++;
		}
	}
}

static void holds_each_added_pixel_once_and_no_other(void **state)
{
	static struct region region;
	uint8_t expected[SIDE][SIDE], counts[SIDE][SIDE];
	unsigned seed = 1;

	for (int round = 0; round < 100; round++) {
		struct rect clip = random_rect(&seed, SIDE);

		region_clear(&region);
		memset(expected, 0, sizeof(expected));
		for (int step = 0; step < 30; step++) {
			struct rect rect = random_rect(&seed, 40), hole = random_rect(&seed, 60);

			region_add_difference(&region, rect, hole);
			for (int32_t y = rect.y0; y < rect.y1; y++) {
				for (int32_t x = rect.x0; x < rect.x1; x++)
					expected[y][x] |=
						!rect_holds(hole, x, y) && rect_holds(clip, x, y);
			}
		}
		region_clip(&region, clip);
		count_pixels(&region, counts);
		assert_memory_equal(counts, expected, sizeof(counts));
	}
}

static void loses_no_pixel_when_it_outgrows_its_room(void **state)
{
	static struct region region;
	uint8_t counts[SIDE][SIDE];

	for (int32_t i = 0; i < SIDE * SIDE / 4; i++)
		region_add(&region,
			   rect_at(i % (SIDE / 2) * 2, i / (SIDE / 2) * 2, (struct size){ 1, 1 }));
	count_pixels(&region, counts);
	for (int32_t y = 0; y < SIDE; y += 2) {
		for (int32_t x = 0; x < SIDE; x += 2)
			assert_int_equal(counts[y][x], 1);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(holds_each_added_pixel_once_and_no_other),
		cmocka_unit_test(loses_no_pixel_when_it_outgrows_its_room),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
