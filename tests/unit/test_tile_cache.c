/* Streaming, from a source whose reads of the deepest level wait until the test lets them go. */
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "gfx/png_encode.h"
#include "render/map/tile_cache.h"
#include "render/paint_band.h"

#define SIDE 64
#define DEEPEST 14
#define SCREEN ((struct size){ 320, 320 })
#define MIDDLE 5000 /* the tile in the middle of the first view */
#define COARSE 0xff204060U
#define FINE 0xffc0a080U

struct fixture {
	struct tile_source source;
	pthread_mutex_t lock;
	pthread_cond_t opened;
	bool is_open;
	int read_count; /* of the deepest level */
	struct tile_key reads[4096];

	struct budget budget;
	sd_event *loop;
	struct jobs *jobs;
	struct scene *scene;
	struct stats stats;
	struct tile_cache cache;
	struct paint_context paint;
};

static enum tile_status read_tile(struct tile_source *source, struct tile_key key,
				  struct pool *pool, struct image_file *file, struct error *error)
{
	struct fixture *fixture = (struct fixture *)source;
	uint32_t pixels[SIDE * SIDE];
	struct surface surface = { .pixels = (uint8_t *)pixels,
				   .size = { SIDE, SIDE },
				   .pitch = sizeof(*pixels) * SIDE,
				   .format = &pixel_formats[PIXEL_XRGB8888] };

	pthread_mutex_lock(&fixture->lock);
	if (key.level == DEEPEST)
		fixture->reads[fixture->read_count++] = key;
	while (key.level == DEEPEST && !fixture->is_open)
		pthread_cond_wait(&fixture->opened, &fixture->lock);
	pthread_mutex_unlock(&fixture->lock);
	for (size_t i = 0; i < LENGTH(pixels); i++)
		pixels[i] = key.level == DEEPEST ? FINE : COARSE;

	uint8_t *png = png_encode(&surface, ROTATE_0, &file->size, error);

	file->bytes = memcpy(pool_alloc(pool, file->size, 1, error), png, file->size);
	free(png);
	return TILE_READ;
}

static void ignore_change(void *data, struct box box)
{
}

static void ignore_end(void *data)
{
}

static int set_up(void **state)
{
	struct fixture *fixture = *state = calloc(1, sizeof(*fixture));
	struct error error;

	if (!fixture || sd_event_new(&fixture->loop) < 0)
		return -1;
	fixture->source.read = read_tile;
	pthread_mutex_init(&fixture->lock, NULL);
	pthread_cond_init(&fixture->opened, NULL);
	fixture->budget.limit = 64 << 20;
	fixture->jobs = jobs_create(fixture->loop, &error);
	fixture->scene = scene_create(&fixture->budget, fixture->jobs, &error);
	scene_set_display(fixture->scene, (struct display_facts){ .size = SCREEN });

	struct map *map = map_create(&fixture->budget, &error);
	struct pyramid *pyramid = map->pyramid = pyramid_create(&fixture->budget, &error);

	pyramid->source = &fixture->source;
	pyramid->max_level = DEEPEST;
	pyramid->tile_side = SIDE;
	map->bounds.high = pyramid->size = (struct vertex){ SIDE << DEEPEST, SIDE << DEEPEST };
	for (int level = 0; level <= DEEPEST; level++)
		pyramid->tiles[level] = (struct rect){ 0, 0, 1 << level, 1 << level };
	map_add_layer(map, &pyramid_layer, "tiles", &error);
	scene_swap_site(fixture->scene, site_of_map(map, NULL), false, false);
	camera_center(&fixture->scene->camera,
		      map_point_from((MIDDLE + 0.5) * SIDE, (MIDDLE + 0.5) * SIDE), 1, 0, 0);
	fixture->cache = (struct tile_cache){ fixture->jobs,
					      { ignore_change, ignore_end, NULL },
					      .stats = &fixture->stats };
	tile_cache_init(&fixture->cache, &fixture->budget);
	paint_context_init(&fixture->paint, fixture->scene, NULL, NULL);
	fixture->paint.tiles = &fixture->cache;
	return 0;
}

static void update(struct fixture *fixture)
{
	tile_cache_update(&fixture->cache, fixture->scene->map->pyramid, &fixture->scene->camera);
}

/* Until every thread waits for a tile of the deepest level. */
static void run_until_stuck(struct fixture *fixture)
{
	update(fixture);
	for (bool is_stuck = false; !is_stuck;) {
		sd_event_run(fixture->loop, USEC_PER_MSEC);
		pthread_mutex_lock(&fixture->lock);
		is_stuck = fixture->read_count == jobs_thread_count(fixture->jobs);
		pthread_mutex_unlock(&fixture->lock);
	}
}

static void run_until_whole(struct fixture *fixture)
{
	update(fixture);
	pthread_mutex_lock(&fixture->lock);
	fixture->is_open = true;
	pthread_cond_broadcast(&fixture->opened);
	pthread_mutex_unlock(&fixture->lock);
	while (tile_cache_is_busy(&fixture->cache))
		sd_event_run(fixture->loop, UINT64_MAX);
}

static int tear_down(void **state)
{
	struct fixture *fixture = *state;

	run_until_whole(fixture);
	jobs_destroy(fixture->jobs);
	tile_cache_update(&fixture->cache, NULL, NULL);
	scene_destroy(fixture->scene);
	sd_event_unref(fixture->loop);

	size_t left = fixture->budget.used + fixture->cache.budget.used;

	free(fixture);
	return left == 0 ? 0 : -1;
}

static void assert_all(struct fixture *fixture, uint32_t color)
{
	struct bands bands =
		bands_start(camera_view(&fixture->scene->camera), &fixture->paint.band);

	for (struct canvas band; bands_next(&bands, &band);) {
		paint_zoomed_map(&fixture->paint, &band, USEC_NEVER);
		for (int32_t y = band.rect.y0; y < band.rect.y1; y++) {
			for (int32_t x = band.rect.x0; x < band.rect.x1; x++)
				assert_int_equal(*canvas_at(&band, x, y), color);
		}
	}
}

static void a_fling_or_a_jump_shows_ancestors_while_no_tile_comes(void **state)
{
	struct fixture *fixture = *state;
	struct camera *camera = &fixture->scene->camera;

	run_until_stuck(fixture);
	camera_fling(camera, (struct screen_delta){ 9000, -4000 }, 0);
	for (usec_t time = 0; camera_is_moving(camera); time += USEC_PER_SEC / 10) {
		camera_advance(camera, time);
		update(fixture);
		assert_all(fixture, COARSE);
	}
	camera_scroll_to(camera, map_point_from(7, 900000), 0, 0);
	update(fixture);
	assert_all(fixture, COARSE);
	run_until_whole(fixture);
	assert_all(fixture, FINE);
}

static void the_tiles_nearest_the_middle_come_first(void **state)
{
	struct fixture *fixture = *state;

	run_until_stuck(fixture);
	for (int i = 0; i < fixture->read_count; i++)
		assert_true(abs(fixture->reads[i].x - MIDDLE) <= 1 &&
			    abs(fixture->reads[i].y - MIDDLE) <= 1);
	run_until_whole(fixture);
	assert_int_equal(fixture->read_count, 5 * 5);
}

static void tiles_that_the_view_has_left_are_not_read(void **state)
{
	struct fixture *fixture = *state;

	run_until_stuck(fixture);
	camera_scroll_to(&fixture->scene->camera, map_point_from(0, 0), 0, 0);
	run_until_whole(fixture);
	assert_int_equal(fixture->read_count, jobs_thread_count(fixture->jobs) + 5 * 5);
	assert_null(tile_cache_find(&fixture->cache, fixture->reads[0]));
}

static void tiles_are_read_ahead_of_the_motion_and_not_behind_it(void **state)
{
	struct fixture *fixture = *state;

	run_until_whole(fixture);
	camera_drag(&fixture->scene->camera, (struct screen_delta){ 8, 0 });
	run_until_whole(fixture);
	assert_non_null(
		tile_cache_find(&fixture->cache, (struct tile_key){ DEEPEST, MIDDLE + 5, MIDDLE }));
	assert_null(
		tile_cache_find(&fixture->cache, (struct tile_key){ DEEPEST, MIDDLE - 3, MIDDLE }));
}

static void after_a_zoom_out_the_finer_tiles_stand_in(void **state)
{
	struct fixture *fixture = *state;
	struct camera *camera = &fixture->scene->camera;

	run_until_whole(fixture);
	camera_zoom(camera, 0.5, (struct screen_point){ 160, 160 }, 0, 0);
	update(fixture);

	struct rect middle = rect_grown(camera_view(camera), -80);
	struct canvas band = band_for(&fixture->paint.band, middle);

	paint_zoomed_map(&fixture->paint, &band, USEC_NEVER);
	assert_int_equal(*canvas_at(&band, middle.x0, middle.y0), FINE);
	assert_int_equal(*canvas_at(&band, middle.x1 - 1, middle.y1 - 1), FINE);
	run_until_whole(fixture);
	assert_all(fixture, COARSE);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
	const struct CMUnitTest tests[] = {
		TEST(a_fling_or_a_jump_shows_ancestors_while_no_tile_comes),
		TEST(the_tiles_nearest_the_middle_come_first),
		TEST(tiles_that_the_view_has_left_are_not_read),
		TEST(tiles_are_read_ahead_of_the_motion_and_not_behind_it),
		TEST(after_a_zoom_out_the_finer_tiles_stand_in),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
