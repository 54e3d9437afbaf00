/* What artworks cost, as the budget sees it. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "scene/artwork/cache.h"
#include "text/layout.h"

#define RED 0xffff0000U

static const struct marker_transform plain = { .size = NAN, .anchor = ANCHOR_NONE };

struct bench {
	struct budget budget;
	struct artwork_request request;
	struct error error;
};

static int set_up(void **state)
{
	struct bench *bench = *state = calloc(1, sizeof(*bench));

	if (!bench)
		return -1;
	bench->budget.limit = 64 << 20;
	bench->request.cache = artwork_cache_create(&bench->budget, NULL, &bench->error);
	return bench->request.cache ? 0 : -1;
}

static int tear_down(void **state)
{
	struct bench *bench = *state;

	artwork_cache_destroy(bench->request.cache);
	free(bench);
	return 0;
}

static void equal_dots_cost_one_picture_until_the_last_goes(void **state)
{
	struct bench *bench = *state;
	struct artwork *dot = artwork_of_dot(&bench->request, RED, &plain, &bench->error);
	size_t one = bench->budget.used;

	for (int i = 0; i < 50000; i++)
		assert_ptr_equal(artwork_of_dot(&bench->request, RED, &plain, &bench->error), dot);
	for (int i = 0; i < 50000; i++) {
		artwork_release(dot);
		assert_int_equal(bench->budget.used, one);
	}
	artwork_release(dot);
	assert_int_equal(bench->budget.used, 0);
	assert_null(bench->request.cache->fonts->context);
}

static void dots_that_come_and_go_keep_their_own_colours(void **state)
{
	struct bench *bench = *state;
	struct artwork *dots[300] = { 0 };
	unsigned seed = 1;

	for (int round = 0; round < 5000; round++) {
		uint32_t i = (uint32_t)rand_r(&seed) % LENGTH(dots), color = RED | i / 2, centre;

		artwork_release(dots[i]);
		dots[i] = rand_r(&seed) % 3
				  ? artwork_of_dot(&bench->request, color, &plain, &bench->error)
				  : NULL;
		if (!dots[i])
			continue;
		placed_sprite_sample(dots[i]->sprites, 0, 0, 1, &centre);
		assert_int_equal(centre, color);
		assert_true(!dots[i ^ 1] || dots[i ^ 1] == dots[i]);
	}
	for (size_t i = 0; i < LENGTH(dots); i++)
		artwork_release(dots[i]);
	assert_int_equal(bench->budget.used, 0);
}

/* It has one tile of 64x64, which is gid 1. */
static struct map *one_tile_map(struct budget *budget, struct error *error)
{
	struct map *map = map_create(budget, error);
	struct tileset *tileset = map_add_tileset(map, "red", 1, error);
	struct image *sheet = image_create(&map->pool, (struct size){ 64, 64 }, error);

	for (int i = 0; i < 64 * 64; i++)
		sheet->pixels[i] = RED;
	tileset->sheet = sheet;
	tileset->tile_size = map->grid.tile = sheet->size;
	return map;
}

static void a_pose_at_its_own_size_shares_pixels_that_outlast_the_map(void **state)
{
	struct bench *bench = *state;
	struct map *map = one_tile_map(&bench->budget, &bench->error);
	struct artwork *tile = artwork_of_tile(&bench->request, map, 1, &bench->error);
	struct artwork *posed = artwork_transform(&bench->request, tile, &plain, &bench->error);
	uint32_t centre;

	assert_ptr_equal(posed->sprites->sprite->pixels, artwork_image(tile)->pixels);
	map_destroy(map);
	artwork_release(tile);
	placed_sprite_sample(posed->sprites, 0, 0, 1, &centre);
	assert_int_equal(centre, RED);
	artwork_release(posed);
	assert_int_equal(bench->budget.used, 0);
}

static void running_out_of_memory_at_any_step_leaves_nothing_behind(void **state)
{
	struct bench *bench = *state;
	struct budget ample = { .limit = SIZE_MAX };
	struct map *map = one_tile_map(&ample, &bench->error);
	struct marker_transform small = { .size = 5, .degrees = 30, .anchor = ANCHOR_TOP };
	struct artwork *label = NULL;

	for (bench->budget.limit = 0; !label; bench->budget.limit += 48) {
		struct artwork *tile = artwork_of_tile(&bench->request, map, 1, &bench->error);
		struct artwork *posed =
			tile ? artwork_transform(&bench->request, tile, &small, &bench->error)
			     : NULL;

		if (posed)
			label = artwork_of_label(&bench->request, "Hi", "sans", USUAL_LABEL,
						 &bench->error);
		assert_true(label || bench->error.code == ERROR_LIMIT);
		artwork_release(label);
		artwork_release(posed);
		artwork_release(tile);
		assert_int_equal(bench->budget.used, 0);
	}
	map_destroy(map);
}

static void text_of_an_absurd_size_is_refused(void **state)
{
	static const struct {
		int32_t pixel_size;
		const char *text;
	} cases[] = { { 0, "a" }, { INT32_MAX, "a" }, { 4096, "WWWWWWWWWWWWWWWW" } };
	struct bench *bench = *state;
	struct pool pool = { .budget = &bench->budget };
	struct text_box box = { .width = 1e300, .height = 1e300 };
	struct text_place place;

	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct text_style style = { .text = cases[i].text,
					    .family = "sans",
					    .pixel_size = cases[i].pixel_size,
					    .wrap = true };

		bench->error.code = 0;
		assert_null(text_draw(&bench->request.cache->fonts->context, &pool, &style, &box,
				      &place, &bench->error));
		assert_int_equal(bench->error.code, ERROR_LIMIT);
	}
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(equal_dots_cost_one_picture_until_the_last_goes),
		TEST(dots_that_come_and_go_keep_their_own_colours),
		TEST(a_pose_at_its_own_size_shares_pixels_that_outlast_the_map),
		TEST(running_out_of_memory_at_any_step_leaves_nothing_behind),
		TEST(text_of_an_absurd_size_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
