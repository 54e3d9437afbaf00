/* Painting the demo town with no daemon round it: from two threads, and on a clock of our own. */
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "demo/demo.h"
#include "demo/items.h"
#include "render/items/drawing_cache.h"
#include "render/map/mipmap_cache.h"
#include "render/view_cache.h"
#include "scene/items/line_area.h"
#include "scene/items/query.h"

#define SCREEN ((struct size){ 320, 240 })
#define COARSE 0xff102030U
#define FINE 0xff908070U

struct painter {
	struct mipmap_cache mipmaps;
	struct drawing_cache drawings;
	struct paint_context context;
	struct view_cache cache;
	uint32_t pixels[320 * 240];
};

struct fixture {
	struct budget budget;
	sd_event *loop;
	struct jobs *jobs;
	struct scene *scene;
	struct painter painters[2];
};

static usec_t fake_time;
static bool layer_is_ready;
static uint64_t composed;

/* Each look at the clock takes half a millisecond. */
static usec_t fake_clock(void)
{
	return fake_time += 500;
}

static void add_items(struct scene *scene)
{
	struct artwork_request artworks = { .cache = scene->artworks };
	struct item_context context = scene_item_context(scene, &artworks);
	struct marker *hero = &items_find(scene->items, "hero")->marker;
	const struct vertex points[] = { hero->at, { hero->at.x + 90, hero->at.y - 40 } };
	union item_content line, dot = { 0 };
	struct error error;

	*(struct drawing **)&line = drawing_of_polylines(
		scene->items->pool.budget,
		&(struct polyline){ { .color = 0xc0ff0000, .width = 5 }, points, .count = 2 }, 1,
		&error);
	assert_non_null(items_put(scene->items, &line_kind, &(struct item_common){ .id = "line" },
				  line, &context, &error));
	drawing_release(drawing_of(&line));
	*(struct marker *)&dot =
		(struct marker){ points[1],
				 .style = { .color = 0xff0000ff,
					    .label = "Dot",
					    .label_style = USUAL_LABEL,
					    .transform = { .size = NAN, .anchor = ANCHOR_NONE } } };
	assert_non_null(items_put(scene->items, &marker_kind, &(struct item_common){ .id = "dot" },
				  dot, &context, &error));
}

static int set_up(void **state)
{
	struct fixture *fixture = *state = calloc(1, sizeof(*fixture));
	struct error error;

	if (!fixture || sd_event_new(&fixture->loop) < 0)
		return -1;
	fixture->budget.limit = 256 << 20;
	fixture->jobs = jobs_create(fixture->loop, &error);
	fixture->scene = scene_create(&fixture->budget, fixture->jobs, &error);
	scene_set_display(fixture->scene, (struct display_facts){ .size = SCREEN });
	scene_swap_site(fixture->scene,
			site_of_map(demo_create(&fixture->budget, LAYOUT_DIAMOND, &error), NULL),
			false, false);
	demo_add_items(fixture->scene);
	add_items(fixture->scene);
	for (struct painter *each = fixture->painters; each < fixture->painters + 2; each++) {
		mipmap_cache_init(&each->mipmaps, &fixture->budget, 1);
		drawing_cache_limit(&each->drawings, &fixture->budget);
		paint_context_init(&each->context, fixture->scene, &each->mipmaps, &each->drawings);
		each->cache.paint = &each->context;
		view_cache_prepare(&each->cache, &pixel_formats[PIXEL_XRGB8888], SCREEN);
	}
	fixture->painters[0].context.clock = fake_clock;
	return 0;
}

static int tear_down(void **state)
{
	struct fixture *fixture = *state;

	jobs_destroy(fixture->jobs);
	for (struct painter *each = fixture->painters; each < fixture->painters + 2; each++) {
		view_cache_clear(&each->cache);
		drawing_cache_clear(&each->drawings);
	}
	scene_destroy(fixture->scene);
	sd_event_unref(fixture->loop);

	size_t left = fixture->budget.used;

	free(fixture);
	return left == 0 ? 0 : -1;
}

static void zoom_to(struct scene *scene, double factor)
{
	camera_zoom(&scene->camera, factor, (struct screen_point){ 160, 120 }, 0, 0);
	scene_advance(scene, 0);
}

/* Into its pixels: from nothing; or from its ring. */
static void fill_pixels(struct painter *painter, bool from_ring)
{
	const struct camera *camera = &painter->context.scene->camera;
	struct rect view = camera_view(camera);
	struct bands bands = bands_start(view, &painter->context.band);
	struct canvas band;

	drawing_cache_set_view(&painter->drawings, view, camera_projection(camera));
	while (bands_next(&bands, &band)) {
		if (from_ring)
			ring_load(&painter->cache.ring, &band);
		else
			paint_band(&painter->context, &band, BAND_RING | BAND_LATE, USEC_NEVER);
		for (int32_t y = band.rect.y0; y < band.rect.y1; y++)
			memcpy(&painter->pixels[(y - view.y0) * SCREEN.width + band.rect.x0 -
						view.x0],
			       canvas_at(&band, band.rect.x0, y),
			       4 * (size_t)rect_width(band.rect));
	}
}

static void *paint_from_nothing(void *painter)
{
	fill_pixels(painter, false);
	return NULL;
}

static void two_threads_paint_the_same_and_leave_the_scene_alone(void **state)
{
	static const double zooms[] = { 1, 0.6, 0.1 };
	struct fixture *fixture = *state;
	struct painter *painters = fixture->painters;
	struct items *before = test_malloc(sizeof(*before));

	for (size_t i = 0; i < LENGTH(zooms); i++) {
		pthread_t other;

		zoom_to(fixture->scene, zooms[i]);
		items_index(fixture->scene->items);
		memcpy(before, fixture->scene->items, sizeof(*before));
		assert_int_equal(pthread_create(&other, NULL, paint_from_nothing, &painters[1]), 0);
		paint_from_nothing(&painters[0]);
		pthread_join(other, NULL);
		assert_memory_equal(painters[0].pixels, painters[1].pixels,
				    sizeof(painters->pixels));
		assert_memory_equal(before, fixture->scene->items, sizeof(*before));
		assert_int_equal(painters[0].drawings.entries.count, 1);
	}
	test_free(before);
}

static enum refine_state frame(struct fixture *fixture)
{
	struct painter *painter = &fixture->painters[0];

	scene_advance(fixture->scene, 0);
	view_cache_update(&painter->cache, fixture->scene, fake_time);
	refine_set_pending(&painter->cache.refine, painter->context.pending.count > 0);
	return painter->cache.refine.state;
}

static enum refine_state last_frame(struct fixture *fixture)
{
	for (int i = 0; i < 10000 && frame(fixture) == REFINE_PARTIAL; i++)
		continue;
	fill_pixels(&fixture->painters[0], true);
	return fixture->painters[0].cache.refine.state;
}

static void a_pinch_is_stretched_and_then_refined_to_the_exact_picture(void **state)
{
	struct fixture *fixture = *state;
	struct camera *camera = &fixture->scene->camera;
	struct screen_point middle = { 160, 120 };

	assert_int_equal(frame(fixture), REFINE_SHARP);
	camera_pinch(camera, 1.3, camera_to_map(camera, middle), middle, fake_clock());
	assert_int_equal(frame(fixture), REFINE_STRETCHING);
	fake_time += USEC_PER_SEC;
	assert_int_equal(frame(fixture), REFINE_PARTIAL);
	assert_int_equal(last_frame(fixture), REFINE_SHARP);
	fill_pixels(&fixture->painters[1], false);
	assert_memory_equal(fixture->painters[0].pixels, fixture->painters[1].pixels,
			    sizeof(fixture->painters->pixels));
}

static enum paint_status paint_when_ready(const struct layer_paint *paint)
{
	canvas_fill(paint->canvas, paint->canvas->rect, layer_is_ready ? FINE : COARSE);
	return layer_is_ready ? PAINT_DONE : PAINT_PENDING;
}

static void a_pending_layer_is_painted_again_when_it_has_more(void **state)
{
	static const double zooms[] = { 1, 2, 0.1 };
	struct fixture *fixture = *state;
	struct scene *scene = fixture->scene;
	const uint32_t *middle = &fixture->painters[0].pixels[120 * SCREEN.width + 160];
	struct layer_kind slow = image_layer;

	slow.paint = paint_when_ready;
	items_remove_all(scene->items);
	assert_non_null(map_add_layer(scene->map, &slow, "slow", &(struct error){ 0 }));
	for (size_t i = 0; i < LENGTH(zooms); i++) {
		layer_is_ready = false;
		zoom_to(scene, zooms[i]);
		assert_int_equal(last_frame(fixture), REFINE_WAITING);
		layer_is_ready = true;
		assert_int_equal(last_frame(fixture), REFINE_WAITING);
		assert_int_equal(*middle, COARSE);
		scene_retry_pending(scene);
		assert_int_equal(last_frame(fixture), REFINE_SHARP);
		assert_int_equal(*middle, FINE);
	}
}

static enum paint_status count_pixels(const struct layer_paint *paint)
{
	composed += rect_area(paint->canvas->rect);
	return PAINT_DONE;
}

static void an_edit_in_a_far_view_composes_little_more_than_its_own_pixels(void **state)
{
	struct fixture *fixture = *state;
	struct scene *scene = fixture->scene;
	struct map_point middle = map_middle(scene->map);
	struct layer_kind counting = image_layer;

	counting.paint = count_pixels;
	assert_non_null(map_add_layer(scene->map, &counting, "counting", &(struct error){ 0 }));
	zoom_to(scene, 0.1);
	assert_int_equal(last_frame(fixture), REFINE_SHARP);
	composed = 0;
	scene_damage_tiles(scene, rect_at((int32_t)map_point_x(middle),
					  (int32_t)map_point_y(middle), (struct size){ 32, 32 }));
	assert_int_equal(last_frame(fixture), REFINE_SHARP);
	assert_in_range(composed, 32 * 32, 4 * 32 * 32);
}

static void a_changed_item_is_painted_ahead_of_a_far_view(void **state)
{
	struct fixture *fixture = *state;
	struct scene *scene = fixture->scene;
	struct screen_point last = { 300, 220 };

	/* Labels are placed by the real clock, and those that change would share the time. */
	items_remove(scene->items, items_find(scene->items, "demo-labels"));
	zoom_to(scene, 0.1);
	assert_int_equal(frame(fixture), REFINE_PARTIAL);
	items_move(scene->items, items_find(scene->items, "dot"),
		   vertex_of(camera_to_map(&scene->camera, last)));
	for (int i = 0; i < 3; i++)
		assert_int_equal(frame(fixture), REFINE_PARTIAL);
	fill_pixels(&fixture->painters[0], true);
	assert_int_equal(fixture->painters[0].pixels[220 * SCREEN.width + 300], 0xff0000ff);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(two_threads_paint_the_same_and_leave_the_scene_alone),
		TEST(a_pinch_is_stretched_and_then_refined_to_the_exact_picture),
		TEST(a_pending_layer_is_painted_again_when_it_has_more),
		TEST(an_edit_in_a_far_view_composes_little_more_than_its_own_pixels),
		TEST(a_changed_item_is_painted_ahead_of_a_far_view),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
