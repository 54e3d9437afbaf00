/* The camera against what its moves promise, in plain arithmetic on map and screen pixels. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "scene/camera.h"

#define ROUNDS 500
#define STEPS 4096 /* of the zoom, in 1 */
#define START (10 * USEC_PER_SEC)
#define FRAME (10 * USEC_PER_MSEC)

#define assert_near(actual, expected, tolerance)                                                   \
	assert_true(fabs((double)(actual) - (double)(expected)) <= (tolerance) + 1e-6)
#define assert_at(pose, expected_x, expected_y)                                                    \
	do {                                                                                       \
		assert_int_equal((pose).at.x, expected_x);                                         \
		assert_int_equal((pose).at.y, expected_y);                                         \
	} while (0)

static int32_t between(unsigned *seed, int32_t low, int32_t high)
{
	return low + rand_r(seed) % (high - low + 1);
}

static double random_zoom(unsigned *seed)
{
	return (STEPS * between(seed, 100, 200) / 25 >> between(seed, 0, 5)) / (double)STEPS;
}

/* On a 640x480 screen, at the corner of a map of 4000x3000. */
static struct camera clamped_camera(void)
{
	return (struct camera){
		.screen = { 640, 480 },
		.pose.zoom = 1,
		.limits = { true, { { 0, 0 }, { 4000, 3000 } }, 0.125, 8, 0 },
	};
}

static struct camera free_camera(unsigned *seed)
{
	struct camera camera = clamped_camera();

	camera.limits.clamps = false;
	camera.screen = (struct size){ between(seed, 100, 900), between(seed, 100, 900) };
	camera.pose.at.x = between(seed, -5000, 5000);
	camera.pose.at.y = between(seed, -5000, 5000);
	camera.pose.zoom = random_zoom(seed);
	return camera;
}

static struct screen_point random_point(unsigned *seed, const struct camera *camera)
{
	return (struct screen_point){ between(seed, 0, 2 * camera->screen.width) / 2.0,
				      between(seed, 0, 2 * camera->screen.height) / 2.0 };
}

/* Where on the screen a pose shows what another pose shows at that point. */
static struct screen_point carried(struct screen_point point, struct camera_pose from,
				   struct camera_pose to)
{
	return (struct screen_point){ (from.at.x + point.x) / from.zoom * to.zoom - to.at.x,
				      (from.at.y + point.y) / from.zoom * to.zoom - to.at.y };
}

static void assert_inside_or_centered(int32_t at, int32_t screen, int32_t low, int32_t high,
				      double zoom)
{
	double before = at - (double)low * zoom;
	double after = (double)high * zoom - (at + screen);

	if (before >= 0 && after >= 0)
		return;
	/* Rounding to whole pixels can take up to one from each side of the map. */
	assert_true(before + after < 2);
	assert_near(before, after, 2);
}

static void a_scroll_stops_exactly_at_each_edge(void **state)
{
	struct camera camera = clamped_camera();

	camera.limits.bounds = (struct box){ { -100, -50 }, { 4000, 3000 } };
	camera_scroll(&camera, (struct screen_delta){ 1e6, -1e6 }, 0, START);
	assert_at(camera.pose, 4000 - 640, -50);
	camera_scroll(&camera, (struct screen_delta){ -1e6, 1e6 }, 0, START);
	assert_at(camera.pose, -100, 3000 - 480);
}

static void without_clamping_the_view_stops_far_out(void **state)
{
	struct camera camera = clamped_camera();

	camera.limits.clamps = false;
	camera_scroll_to(&camera, map_point_from(1e9, -1e9), 0, START);
	assert_at(camera.pose, 1 << 29, -(1 << 29));
	camera_zoom(&camera, 0.25, (struct screen_point){ 0, 0 }, 0, START);
	camera_scroll(&camera, (struct screen_delta){ 1000, -1000 }, 0, START);
	assert_at(camera.pose, 1 << 27, -(1 << 27));
}

static void move_at_random(unsigned *seed, struct camera *camera, usec_t now)
{
	struct screen_delta delta = { between(seed, -2000, 2000), between(seed, -2000, 2000) };
	struct map_point place = map_point_from(delta.x, delta.y);
	struct screen_point point = random_point(seed, camera);
	double zoom = (between(seed, 1, 16 * STEPS) >> between(seed, 0, 6) | 1) / (double)STEPS;
	usec_t duration = (usec_t)between(seed, 0, 5) * FRAME;

	switch (between(seed, 0, 8)) {
	case 0:
		camera_scroll(camera, delta, duration, now);
		break;
	case 1:
		camera_scroll_to(camera, place, duration, now);
		break;
	case 2:
		camera_center(camera, place, zoom, duration, now);
		break;
	case 3:
		camera_zoom(camera, zoom, point, duration, now);
		break;
	case 4:
		camera_fling(camera, delta, now);
		break;
	case 5:
		camera_drag(camera, delta);
		break;
	case 6:
		camera_pinch(camera, zoom, place, point, now);
		break;
	case 7:
		camera_drift(camera, delta, now);
		break;
	default:
		camera_stop(camera);
	}
}

static void no_move_leaves_the_map_and_a_small_map_is_centered(void **state)
{
	unsigned seed = 1;

	for (int round = 0; round < ROUNDS; round++) {
		struct camera camera = free_camera(&seed);
		struct camera_limits limits = clamped_camera().limits;
		struct rect map = { between(&seed, -900, 0), between(&seed, -900, 0),
				    between(&seed, 1, 900), between(&seed, 1, 900) };

		limits.bounds = box_of_rect(map);
		camera_limit(&camera, &limits);
		for (usec_t now = START; now < START + 60 * FRAME; now += FRAME) {
			struct camera_pose pose = camera.pose;

			assert_true(pose.zoom >= limits.min_zoom && pose.zoom <= limits.max_zoom);
			assert_inside_or_centered(pose.at.x, camera.screen.width, map.x0, map.x1,
						  pose.zoom);
			assert_inside_or_centered(pose.at.y, camera.screen.height, map.y0, map.y1,
						  pose.zoom);
			if (between(&seed, 0, 1))
				move_at_random(&seed, &camera, now);
			camera_advance(&camera, now + FRAME);
		}
	}
}

static void centering_brings_a_place_to_the_middle(void **state)
{
	unsigned seed = 2;

	for (int round = 0; round < ROUNDS; round++) {
		struct camera camera = free_camera(&seed);
		double x = between(&seed, -9000, 9000) / 4.0, y = between(&seed, -9000, 9000) / 4.0;
		double zoom = random_zoom(&seed);

		camera_center(&camera, map_point_from(x, y), zoom, 0, START);
		assert_true(camera.pose.zoom == zoom);
		assert_near(camera.pose.at.x + camera.screen.width / 2.0, x * zoom, 0.5);
		assert_near(camera.pose.at.y + camera.screen.height / 2.0, y * zoom, 0.5);
	}
}

static void a_zoom_keeps_its_point_in_place_all_the_way(void **state)
{
	unsigned seed = 3;

	for (int round = 0; round < ROUNDS; round++) {
		struct camera camera = free_camera(&seed);
		struct camera_pose from = camera.pose;
		struct screen_point about = random_point(&seed, &camera), now;
		double zoom = random_zoom(&seed);

		camera_zoom(&camera, zoom, about, 20 * FRAME, START);
		for (usec_t frame = 1; frame <= 20; frame++) {
			double before = camera.pose.zoom;

			camera_advance(&camera, START + frame * FRAME);
			assert_true(camera.pose.zoom >= MIN(before, zoom) &&
				    camera.pose.zoom <= MAX(before, zoom));
			now = carried(about, from, camera.pose);
			/* The target and this pose are rounded to pixels, and the zoom too. */
			assert_near(now.x, about.x, 1.5);
			assert_near(now.y, about.y, 1.5);
		}
		assert_true(camera.pose.zoom == zoom);
		assert_near(now.x, about.x, 0.5);
		assert_near(now.y, about.y, 0.5);
	}
}

static void a_pinch_holds_its_place_and_zooms_until_the_fingers_rest(void **state)
{
	struct camera camera = clamped_camera();

	camera_pinch(&camera, 100, map_point_from(500, 400), (struct screen_point){ 30, 70 },
		     START);
	assert_true(camera.pose.zoom == 8);
	assert_at(camera.pose, 8 * 500 - 30, 8 * 400 - 70);
	assert_true(camera_is_zooming(&camera, START + FRAME));
	assert_false(camera_is_zooming(&camera, START + USEC_PER_SEC));
}

static void a_glide_never_turns_back_and_ends_on_time_and_on_target(void **state)
{
	unsigned seed = 4;

	for (int round = 0; round < ROUNDS; round++) {
		struct camera camera = free_camera(&seed);
		struct world_point from = camera.pose.at;
		int32_t dx = between(&seed, 1, 3000), dy = -between(&seed, 1, 3000);
		usec_t duration = (usec_t)between(&seed, 1, 500000);

		camera_scroll(&camera, (struct screen_delta){ dx, dy }, duration, START);
		assert_at(camera.pose, from.x, from.y);
		assert_at(camera_target(&camera), from.x + dx, from.y + dy);
		for (usec_t time = 0; time < duration; time += (usec_t)between(&seed, 1, 20000)) {
			struct world_point before = camera.pose.at;

			camera_advance(&camera, START + time);
			assert_true(camera_is_moving(&camera));
			assert_in_range(camera.pose.at.x - from.x, before.x - from.x, dx);
			assert_in_range(from.y - camera.pose.at.y, from.y - before.y, -dy);
		}
		camera_advance(&camera, START + duration);
		assert_false(camera_is_moving(&camera));
		assert_at(camera.pose, from.x + dx, from.y + dy);
	}
}

/* Half way from (0, 0) to (1000, 0), at START. */
static struct camera gliding_camera(void)
{
	struct camera camera = clamped_camera();

	camera_scroll(&camera, (struct screen_delta){ 1000, 0 }, 20 * FRAME, START - 10 * FRAME);
	camera_advance(&camera, START - 9 * FRAME);
	assert_in_range(camera.pose.at.x, 1, 1000 / 20 / 2); /* it sets off slowly */
	camera_advance(&camera, START);
	assert_at(camera.pose, 500, 0);
	return camera;
}

static void a_scroll_extends_a_glide_without_slowing_it(void **state)
{
	struct camera camera = gliding_camera();

	camera_scroll(&camera, (struct screen_delta){ 500, 40 }, 20 * FRAME, START);
	assert_at(camera.pose, 500, 0);
	camera_advance(&camera, START + FRAME);
	assert_in_range(camera.pose.at.x, 550, 650);
	camera_advance(&camera, START + 20 * FRAME);
	assert_at(camera.pose, 1500, 40);
	assert_int_equal(camera.interruptions, 0);
}

static void any_other_move_interrupts_a_glide_once(void **state)
{
	const struct world_point ends[] = { { 500, 0 },	 { 503, 4 },  { 70, 80 }, { 680, 760 },
					    { 1000, 0 }, { 90, 180 }, { 500, 25 } };
	struct camera cameras[LENGTH(ends)];

	for (size_t i = 0; i < LENGTH(ends); i++)
		cameras[i] = gliding_camera();
	camera_stop(&cameras[0]);
	camera_drag(&cameras[1], (struct screen_delta){ 3, 4 });
	camera_scroll_to(&cameras[2], map_point_from(70, 80), FRAME, START);
	camera_center(&cameras[3], map_point_from(1000, 1000), 1, FRAME, START);
	camera_zoom(&cameras[4], 2, (struct screen_point){ 0, 0 }, FRAME, START);
	camera_pinch(&cameras[5], 1, map_point_from(100, 200), (struct screen_point){ 10, 20 },
		     START);
	camera_drift(&cameras[6], (struct screen_delta){ 0, 125 }, START);
	for (size_t i = 0; i < LENGTH(ends); i++) {
		camera_advance(&cameras[i], START + 20 * FRAME);
		camera_stop(&cameras[i]); /* there is no glide left to interrupt */
		assert_at(cameras[i].pose, ends[i].x, ends[i].y);
		assert_int_equal(cameras[i].interruptions, 1);
	}
}

static void a_fling_starts_at_the_fingers_speed_and_only_slows_down(void **state)
{
	for (int32_t speed = 500; speed <= 20000; speed += 500) {
		struct camera camera = clamped_camera();
		int32_t step = speed / 100;

		camera_fling(&camera, (struct screen_delta){ speed, 0 }, START);
		camera_advance(&camera, START + FRAME);
		assert_near(camera.pose.at.x, step, 1 + step / 20.0);
		for (usec_t frame = 2; frame <= 151; frame++) {
			int32_t before = camera.pose.at.x;

			camera_advance(&camera, START + frame * FRAME);
			assert_in_range(camera.pose.at.x - before, 0, step + 1);
			step = camera.pose.at.x - before;
		}
		assert_false(camera_is_moving(&camera));
		if (speed >= 6000)
			assert_at(camera.pose, 4000 - 640, 0);
	}
}

static void a_fling_against_the_edge_moves_nothing(void **state)
{
	struct camera camera = clamped_camera();

	camera_fling(&camera, (struct screen_delta){ -900, -900 }, START);
	assert_false(camera_is_moving(&camera));
	assert_at(camera_target(&camera), 0, 0);
}

static void drags_add_up_their_fractions(void **state)
{
	unsigned seed = 5;
	struct camera camera = free_camera(&seed);
	double x = camera.pose.at.x, y = camera.pose.at.y;

	for (int round = 0; round < ROUNDS; round++) {
		struct screen_delta delta = { between(&seed, 0, 40) / 100.0,
					      between(&seed, -300, 200) / 100.0 };

		camera_drag(&camera, delta);
		x += delta.x;
		y += delta.y;
		assert_near(camera.pose.at.x, x, 0.5);
		assert_near(camera.pose.at.y, y, 0.5);
	}
}

static void a_drift_slides_along_an_edge_and_rests_in_the_corner(void **state)
{
	struct camera camera = clamped_camera();

	camera.pose.at = (struct world_point){ 20, 130 };
	camera_drift(&camera, (struct screen_delta){ -170, -130 }, START);
	for (int frame = 1; frame <= 120; frame++) {
		camera_advance(&camera, START + (usec_t)frame * FRAME);
		assert_near(camera.pose.at.x, fmax(20 - 1.7 * frame, 0), 0.5);
		assert_near(camera.pose.at.y, fmax(130 - 1.3 * frame, 0), 0.5);
		assert_int_equal(camera_is_moving(&camera), frame < 100);
	}

	/* The time that it has rested is not made up for. */
	camera_drift(&camera, (struct screen_delta){ 100, 0 }, 2 * START);
	camera_advance(&camera, 2 * START + 10 * FRAME);
	assert_at(camera.pose, 10, 0);
}

static void a_drift_does_not_leap_after_a_stall(void **state)
{
	struct camera camera = clamped_camera();

	camera_drift(&camera, (struct screen_delta){ 100, 0 }, START);
	camera_advance(&camera, START + 20 * USEC_PER_SEC);
	assert_in_range(camera.pose.at.x, 1, 50);
}

static void a_resize_keeps_the_middle_of_the_view_and_of_its_target(void **state)
{
	unsigned seed = 6;

	for (int round = 0; round < ROUNDS; round++) {
		struct camera camera = free_camera(&seed);
		struct size size = { between(&seed, 1, 2000), between(&seed, 1, 2000) };
		double x = camera.pose.at.x + camera.screen.width / 2.0;
		double y = camera.pose.at.y + camera.screen.height / 2.0;

		camera_scroll(&camera, (struct screen_delta){ 300, -200 }, 2 * FRAME, START);
		camera_resize(&camera, size);
		for (int frame = 0; frame <= 2; frame++) {
			struct rect view = camera_view(&camera);

			assert_near((view.x0 + view.x1) / 2.0, x + 150 * frame, 0.5);
			assert_near((view.y0 + view.y1) / 2.0, y - 100 * frame, 0.5);
			camera_advance(&camera, START + (usec_t)(frame + 1) * FRAME);
		}
	}
}

static void screen_points_go_to_the_map_exactly_and_come_back(void **state)
{
	unsigned seed = 7;

	for (int round = 0; round < ROUNDS; round++) {
		struct camera camera = free_camera(&seed);
		struct screen_point point = random_point(&seed, &camera);
		struct map_point map = camera_to_map(&camera, point);
		struct screen_point back = camera_to_screen(&camera, map);

		assert_int_equal(map.x * llround(camera.pose.zoom * STEPS),
				 llround((camera.pose.at.x + point.x) * STEPS * map.scale));
		assert_int_equal(map.y * llround(camera.pose.zoom * STEPS),
				 llround((camera.pose.at.y + point.y) * STEPS * map.scale));
		assert_near(back.x, point.x, 0);
		assert_near(back.y, point.y, 0);
	}
}

/* Whether a world pixel overlaps a map pixel, or its neighbour where a filter is at work. */
static bool has_a_say(int64_t map, int64_t world, double zoom)
{
	int64_t reach = zoom == 1 ? 0 : 1;

	return (map - reach) * zoom < (world + 1) && world < (map + 1 + reach) * zoom;
}

static void world_and_map_rectangles_cover_just_the_pixels_that_meet(void **state)
{
	const struct size pixel = { 1, 1 };
	unsigned seed = 8;

	for (int round = 0; round < ROUNDS; round++) {
		double zoom = round % 10 ? random_zoom(&seed) : 1 << round % 3;
		int32_t x = between(&seed, -30, 30), y = between(&seed, -30, 30);
		struct projection projection = { .zoom = zoom };
		struct rect rect = rect_at(x, y, pixel);
		struct rect map = world_to_map(rect, projection),
			    world = map_to_world(rect, projection);

		for (int32_t i = -300; i <= 300; i++) {
			assert_int_equal(i >= map.x0 && i < map.x1, has_a_say(i, x, zoom));
			assert_int_equal(i >= map.y0 && i < map.y1, has_a_say(i, y, zoom));
			assert_int_equal(i >= world.x0 && i < world.x1, has_a_say(x, i, zoom));
			assert_int_equal(i >= world.y0 && i < world.y1, has_a_say(y, i, zoom));
		}
		assert_true(rect_contains(map_to_world(map, projection), rect));
		assert_true(rect_contains(world_to_map(world, projection), rect));
	}
}

/* Level 22 of 512-pixel tiles, enlarged up to 64 times. */
static void on_a_pyramid_any_place_is_reached_at_any_zoom(void **state)
{
	const double side = 0x1p31;
	unsigned seed = 9;

	for (int round = 0; round < ROUNDS; round++) {
		struct camera camera = free_camera(&seed);
		struct vertex at = { side * between(&seed, 0, 1000) / 1000,
				     side - between(&seed, 0, 9) / 7.0 };
		double zoom = exp2(between(&seed, -2900, 600) / 100.0);

		camera.limits = (struct camera_limits){ .min_zoom = 1e-9, 64, 512 * 2e9 };
		camera_center(&camera, map_point_precise(at.x, at.y), zoom, 0, START);

		struct rect view = camera_view(&camera);
		struct vertex world = project(camera_projection(&camera), at);

		assert_true(camera.pose.zoom == zoom);
		assert_near(world.x, (view.x0 + view.x1) / 2.0, 0.501);
		assert_near(world.y, (view.y0 + view.y1) / 2.0, 0.501);
		assert_true(abs(view.x0) < 1.01 * WORLD_REACH && abs(view.y0) < 1.01 * WORLD_REACH);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_scroll_stops_exactly_at_each_edge),
		cmocka_unit_test(without_clamping_the_view_stops_far_out),
		cmocka_unit_test(no_move_leaves_the_map_and_a_small_map_is_centered),
		cmocka_unit_test(centering_brings_a_place_to_the_middle),
		cmocka_unit_test(a_zoom_keeps_its_point_in_place_all_the_way),
		cmocka_unit_test(a_pinch_holds_its_place_and_zooms_until_the_fingers_rest),
		cmocka_unit_test(a_glide_never_turns_back_and_ends_on_time_and_on_target),
		cmocka_unit_test(a_scroll_extends_a_glide_without_slowing_it),
		cmocka_unit_test(any_other_move_interrupts_a_glide_once),
		cmocka_unit_test(a_fling_starts_at_the_fingers_speed_and_only_slows_down),
		cmocka_unit_test(a_fling_against_the_edge_moves_nothing),
		cmocka_unit_test(drags_add_up_their_fractions),
		cmocka_unit_test(a_drift_slides_along_an_edge_and_rests_in_the_corner),
		cmocka_unit_test(a_drift_does_not_leap_after_a_stall),
		cmocka_unit_test(a_resize_keeps_the_middle_of_the_view_and_of_its_target),
		cmocka_unit_test(on_a_pyramid_any_place_is_reached_at_any_zoom),
		cmocka_unit_test(screen_points_go_to_the_map_exactly_and_come_back),
		cmocka_unit_test(world_and_map_rectangles_cover_just_the_pixels_that_meet),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
