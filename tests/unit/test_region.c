/* Regions against a bitmap of the same pixels. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/region.h"

#define SIDE 96
#define WIDTH 1920
#define HEIGHT 1080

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

static void a_few_rectangles_hold_each_pixel_once_and_no_other(void **state)
{
	static struct region region;
	uint8_t expected[SIDE][SIDE], counts[SIDE][SIDE];
	unsigned seed = 1;

	for (int round = 0; round < 500; round++) {
		struct rect clip = random_rect(&seed, SIDE);

		region_clear(&region);
		memset(expected, 0, sizeof(expected));
		for (int step = 0; step < 6; step++) {
			struct rect rect = random_rect(&seed, 40), hole = random_rect(&seed, 60);
			struct rect rest[4];

			for (int i = rect_subtract(rect, hole, rest); i-- > 0;)
				region_add(&region, rest[i]);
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

static void mark(uint8_t counts[][WIDTH], struct rect rect, struct offset origin)
{
	rect = rect_moved(rect, -origin.x, -origin.y);
	for (int32_t y = rect.y0; y < rect.y1; y++) {
		for (int32_t x = rect.x0; x < rect.x1; x++)
			counts[y][x] = MIN(counts[y][x] + 1, 2);
	}
}

/* Holds a tidied scatter against its bitmap, and returns its area over the bitmap's. */
static double scatter(int count, struct size size, struct offset origin, unsigned seed)
{
	static struct region region;
	static uint8_t expected[HEIGHT][WIDTH], counts[HEIGHT][WIDTH];
	struct rect hull = { 0 };
	uint64_t area = 0, faults = 0;

	region_clear(&region);
	memset(expected, 0, sizeof(expected));
	memset(counts, 0, sizeof(counts));
	for (int i = 0; i < count; i++) {
		struct rect rect = rect_at(origin.x + rand_r(&seed) % (WIDTH - size.width),
					   origin.y + rand_r(&seed) % (HEIGHT - size.height), size);

		region_add(&region, rect);
		mark(expected, rect, origin);
		hull = rect_hull(hull, rect);
	}
	region_tidy(&region);
	for (int i = 0; i < region.count; i++) {
		assert_false(rect_is_empty(region.rects[i]));
		assert_true(rect_contains(hull, region.rects[i]));
		mark(counts, region.rects[i], origin);
	}
	for (int32_t y = 0; y < HEIGHT; y++) {
		for (int32_t x = 0; x < WIDTH; x++) {
			area += expected[y][x] != 0;
			faults += counts[y][x] > 1 || (expected[y][x] && !counts[y][x]);
		}
	}
	assert_int_equal(faults, 0);
	return (double)region_area(&region) / (double)area;
}

static void tidying_loses_no_pixel_and_leaves_no_overlap(void **state)
{
	scatter(REGION_FEW + 1, (struct size){ 700, 300 }, (struct offset){ 0, 0 }, 1);
	scatter(300, (struct size){ 3, 400 }, (struct offset){ -1000, -501 }, 2);
	scatter(300, (struct size){ 90, 2 }, (struct offset){ -INT32_MAX, INT32_MAX - HEIGHT }, 3);
	scatter(5 * REGION_CAPACITY, (struct size){ 1, 1 }, (struct offset){ 7, -9 }, 4);
}

static void a_crowd_of_markers_stays_tight(void **state)
{
	assert_true(scatter(50, (struct size){ 48, 36 }, (struct offset){ 5, 5 }, 5) < 1.05);
	assert_true(scatter(500, (struct size){ 48, 36 }, (struct offset){ 5, 5 }, 6) < 1.25);
}

static void the_whole_plane_can_be_among_many(void **state)
{
	static struct region region;
	const struct rect plane = { INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX };

	for (int32_t i = 0; i < 2 * REGION_FEW; i++)
		region_add(&region, rect_at(2 * i, 0, (struct size){ 1, 1 }));
	region_add(&region, plane);
	region_tidy(&region);
	assert_int_equal(region.count, 1);
	assert_true(rect_equals(region.rects[0], plane));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_few_rectangles_hold_each_pixel_once_and_no_other),
		cmocka_unit_test(tidying_loses_no_pixel_and_leaves_no_overlap),
		cmocka_unit_test(a_crowd_of_markers_stays_tight),
		cmocka_unit_test(the_whole_plane_can_be_among_many),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
