/* Which sizes in millimetres are believed. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "output/drm/panel_info.h"

#undef fail
#include <cmocka.h>

static double density(int32_t width, int32_t height, uint32_t width_mm, uint32_t height_mm)
{
	drmModeConnector connector = { .mmWidth = width_mm, .mmHeight = height_mm };

	return panel_info_pixels_per_mm(&connector, (struct size){ width, height });
}

static void a_real_size_gives_the_density_either_way_round(void **state)
{
	assert_float_equal(density(1920, 1080, 480, 270), 4, 0.001);
	assert_float_equal(density(800, 1280, 200, 125), 6.4, 0.01);
	assert_float_equal(density(800, 480, 154, 86), 5.38, 0.01);
}

static void no_size_an_aspect_ratio_and_nonsense_give_none(void **state)
{
	static const uint32_t sizes[][2] = {
		{ 0, 0 },      { 480, 0 }, { 16, 9 },	   { 160, 90 },
		{ 1600, 900 }, { 48, 27 }, { 9600, 5400 }, { 500, 500 }
	};

	for (size_t i = 0; i < LENGTH(sizes); i++)
		assert_true(density(1920, 1080, sizes[i][0], sizes[i][1]) == 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_real_size_gives_the_density_either_way_round),
		cmocka_unit_test(no_size_an_aspect_ratio_and_nonsense_give_none),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
