/* Fingers on controls, as sequences with times of their own. The event loop never runs. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "demo/demo.h"
#include "input/seat.h"
#include "ui/keyboard.h"
#include "ui/list.h"
#include "ui/list_rows.h"
#include "ui/panel.h"

/* Points of the screen, which is 800x600. */
#define LEFT_BUTTON 60, 50
#define RIGHT_BUTTON 260, 50
#define KEY_A_AT 420, 470
#define KEY_B_AT 700, 470
#define ROW 100, 400
#define MAP 600, 150

struct fixture {
	struct budget budget;
	struct jobs *jobs;
	struct seat seat;
	struct source source;
	struct camera_pose pose;
	usec_t start;
	char log[256]; /* a word for each event */
};

static struct fixture *fixture;

static void note(const char *first, const char *second)
{
	size_t used = strlen(fixture->log);

	snprintf(fixture->log + used, sizeof(fixture->log) - used, "%s%s%s", used ? " " : "", first,
		 second);
}

static bool on_activity(void *data, bool wakes)
{
	return false;
}

static void on_tap(void *data, struct tap tap)
{
	note(tap.was_long ? "late:" : "", tap.control ? tap.control->common.id : "map");
}

static void on_long_press(void *data, struct tap tap)
{
	note("long:", tap.control ? tap.control->common.id : "map");
}

static void on_text(void *data, const struct item *keyboard)
{
	note("=", ((const struct keyboard *)&keyboard->content)->text);
}

static struct anchoring placed(int32_t x, int32_t y, int32_t width, int32_t height)
{
	return (struct anchoring){ ANCHOR_TOP_LEFT, { x, y }, true, true, { width, height } };
}

static void put(const char *id, const struct item_kind *kind, const void *content, size_t size)
{
	struct scene *scene = fixture->seat.scene;
	struct artwork_request artworks = { .cache = scene->artworks };
	struct item_context context = scene_item_context(scene, &artworks);
	union item_content copy = { 0 };

	memcpy(&copy, content, size);
	assert_non_null(items_put(scene->items, kind, &(struct item_common){ .id = id }, copy,
				  &context, &(struct error){ 0 }));
}

static void add_controls(struct scene *scene)
{
	struct panel left = { .style = { "L", .anchoring = placed(10, 10, 180, 80), .size = 9 } },
		     right = left;
	struct keyboard keyboard = { .style.anchoring = placed(400, 300, 400, 300),
				     .rows = { "ab" },
				     .text = "" };
	struct list list = { .style = { placed(0, 200, 300, 400), .size = 20 } };
	json_t *rows = json_array();

	for (int i = 0; i < 200; i++)
		json_array_append_new(rows,
				      json_pack("{soss}", "id", json_sprintf("%d", i), "text", ""));
	list.rows =
		artwork_of_rows(&(struct artwork_request){ .cache = scene->artworks }, rows, NULL);
	right.style.anchoring.margin.x = 210;
	put("left", &panel_kind, &left, sizeof(left));
	put("right", &panel_kind, &right, sizeof(right));
	put("keys", &keyboard_kind, &keyboard, sizeof(keyboard));
	put("list", &list_kind, &list, sizeof(list));
	artwork_release(list.rows);
	json_decref(rows);
}

static int set_up(void **state)
{
	struct error error;
	sd_event *loop;

	fixture = calloc(1, sizeof(*fixture));
	if (!fixture || sd_event_new(&loop) < 0)
		return -1;
	fixture->budget.limit = 256 << 20;
	fixture->jobs = jobs_create(loop, &error);

	struct scene *scene = scene_create(&fixture->budget, fixture->jobs, &error);

	fixture->seat =
		(struct seat){ loop, scene,
			       .listener = { on_activity, .tap = on_tap, on_long_press, on_text } };
	scene_set_display(scene, (struct display_facts){ .size = { 800, 600 } });
	scene_swap_site(scene,
			site_of_map(demo_create(&fixture->budget, LAYOUT_DIAMOND, &error), NULL),
			false, false);
	add_controls(scene);
	fixture->pose = scene->camera.pose;
	fixture->start = clock_now();
	return source_init(&fixture->source, &fixture->seat, &error) ? 0 : -1;
}

static int tear_down(void **state)
{
	source_clear(&fixture->source);
	jobs_destroy(fixture->jobs);
	scene_destroy(fixture->seat.scene);
	sd_event_unref(fixture->seat.loop);

	size_t used = fixture->budget.used;

	free(fixture);
	return used == 0 ? 0 : -1;
}

static usec_t at_ms(int ms)
{
	return fixture->start + (usec_t)ms * USEC_PER_MSEC;
}

/* Through the filters, as a real panel's. */
static void feed(int ms, enum touch_phase phase, int slot, double x, double y)
{
	seat_filter_touch(&fixture->seat, &fixture->source,
			  (struct touch){ phase,
					  slot,
					  { x, y },
					  at_ms(ms),
					  .origin = ORIGIN_MULTITOUCH,
					  .hits_display = true });
}

static void assert_only(const char *events)
{
	const struct camera *camera = &fixture->seat.scene->camera;

	assert_string_equal(fixture->log, events);
	assert_false(camera_is_moving(camera) || camera_poses_differ(camera->pose, fixture->pose));
}

static struct list *the_list(void)
{
	return (struct list *)&items_find(fixture->seat.scene->items, "list")->content;
}

static void a_shaky_press_is_one_tap(void **state)
{
	feed(0, TOUCH_DOWN, 0, LEFT_BUTTON);
	for (int i = 1; i < 30; i++)
		feed(10 * i, TOUCH_MOVE, 0, 60 + i % 2 * 100, 20 + i % 3 * 30);
	feed(300, TOUCH_UP, 0, 180, 80);
	feed(400, TOUCH_DOWN, 0, ROW);
	feed(410, TOUCH_MOVE, 0, 140, 412);
	feed(420, TOUCH_UP, 0, 90, 390);
	feed(500, TOUCH_DOWN, 0, 595, 470);
	feed(510, TOUCH_UP, 0, 615, 470);
	assert_only("left list =a");
	assert_true(the_list()->scroll == 0);
}

static void a_press_of_any_length_is_one_tap(void **state)
{
	feed(0, TOUCH_DOWN, 0, LEFT_BUTTON);
	feed(499, TOUCH_UP, 0, LEFT_BUTTON);
	feed(1000, TOUCH_DOWN, 0, LEFT_BUTTON);
	feed(1600, TOUCH_UP, 0, LEFT_BUTTON);
	feed(2000, TOUCH_DOWN, 0, RIGHT_BUTTON);
	feed(2000, TOUCH_DOWN, 1, KEY_A_AT);
	feed(60000, TOUCH_UP, 0, RIGHT_BUTTON);
	feed(60000, TOUCH_UP, 1, KEY_A_AT);
	assert_only("left long:left late:left long:right late:right =a");
}

static void two_quick_presses_do_not_zoom(void **state)
{
	for (int i = 0; i < 4; i++)
		feed(50 * i, i % 2 ? TOUCH_UP : TOUCH_DOWN, 0, LEFT_BUTTON);
	assert_only("left left");
}

static void two_thumbs_type_in_the_order_that_they_land(void **state)
{
	feed(0, TOUCH_DOWN, 0, KEY_A_AT);
	feed(40, TOUCH_DOWN, 1, KEY_B_AT);
	feed(60, TOUCH_UP, 0, KEY_A_AT);
	feed(90, TOUCH_DOWN, 0, KEY_A_AT);
	feed(110, TOUCH_UP, 0, KEY_A_AT);
	feed(130, TOUCH_UP, 1, KEY_B_AT);
	assert_only("=a =ab =aba");
}

static void two_thumbs_press_two_buttons(void **state)
{
	feed(0, TOUCH_DOWN, 0, LEFT_BUTTON);
	feed(40, TOUCH_DOWN, 1, RIGHT_BUTTON);
	feed(60, TOUCH_UP, 0, LEFT_BUTTON);
	feed(90, TOUCH_UP, 1, RIGHT_BUTTON);
	assert_only("left right");
}

static void a_resting_finger_hinders_no_press(void **state)
{
	feed(0, TOUCH_DOWN, 0, MAP);
	feed(0, TOUCH_DOWN, 1, KEY_B_AT);
	feed(600, TOUCH_MOVE, 0, MAP);
	feed(1000, TOUCH_DOWN, 2, LEFT_BUTTON);
	feed(1050, TOUCH_UP, 2, 100, 60);
	feed(1100, TOUCH_DOWN, 2, KEY_A_AT);
	feed(1150, TOUCH_UP, 2, KEY_A_AT);
	feed(1200, TOUCH_CANCEL, 1, KEY_B_AT);
	assert_only("long:map left =a");
}

static void a_press_during_a_fling_taps_and_leaves_the_fling_alone(void **state)
{
	const struct camera *camera = &fixture->seat.scene->camera;

	for (int i = 0; i <= 5; i++)
		feed(10 * i,
		     i == 0  ? TOUCH_DOWN
		     : i < 5 ? TOUCH_MOVE
			     : TOUCH_UP,
		     0, 700 - 12 * i, 150);

	struct camera_pose end = camera_target(camera);

	assert_true(camera_is_moving(camera));
	feed(80, TOUCH_DOWN, 0, LEFT_BUTTON);
	feed(120, TOUCH_UP, 0, LEFT_BUTTON);
	assert_string_equal(fixture->log, "left");
	assert_true(camera_is_moving(camera));
	assert_false(camera_poses_differ(camera_target(camera), end));
}

/* Upwards, at 2,000 pixels a second, from that time. */
static void fling_the_list(int ms)
{
	for (int i = 0; i <= 5; i++)
		feed(ms + 10 * i,
		     i == 0  ? TOUCH_DOWN
		     : i < 5 ? TOUCH_MOVE
			     : TOUCH_UP,
		     0, 100, 500 - 20 * i);
}

static void a_list_flings_as_far_as_the_map_would(void **state)
{
	double seconds = fling_seconds(2000), last = 100;

	fling_the_list(0);
	assert_true(the_list()->scroll == 100);
	for (int ms = 100; ms < 50 + 1000 * seconds; ms += 50) {
		scene_advance(fixture->seat.scene, at_ms(ms));
		assert_true(scene_is_moving(fixture->seat.scene) && the_list()->scroll > last);
		last = the_list()->scroll;
	}
	scene_advance(fixture->seat.scene, at_ms(2000));
	assert_false(scene_is_moving(fixture->seat.scene));
	assert_float_equal(the_list()->scroll, 100 + 2000 * seconds / 2, 1);
	assert_only("");
}

static void a_touch_that_stops_a_list_is_no_tap(void **state)
{
	fling_the_list(0);
	feed(100, TOUCH_DOWN, 0, ROW);
	feed(150, TOUCH_UP, 0, ROW);
	assert_false(list_is_flinging(the_list()));
	feed(200, TOUCH_DOWN, 0, ROW);
	feed(250, TOUCH_UP, 0, ROW);
	assert_only("list");
}

static void two_fingers_drag_a_list_no_further_than_one(void **state)
{
	for (int i = 0; i < 8; i++)
		feed(200 * (i / 2),
		     i < 2   ? TOUCH_DOWN
		     : i < 6 ? TOUCH_MOVE
			     : TOUCH_UP,
		     i % 2, 100 + 50 * (i % 2), 500 - 50 * MIN(i / 2, 2));
	assert_true(the_list()->scroll == 100);
	assert_only("");
}

static void the_wheel_scrolls_a_list_that_it_is_over(void **state)
{
	seat_wheel(&fixture->seat, -2, (struct screen_point){ ROW }, at_ms(0));
	assert_true(the_list()->scroll == 3 * the_list()->row_height);
	assert_only("");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_shaky_press_is_one_tap),
		TEST(a_press_of_any_length_is_one_tap),
		TEST(two_quick_presses_do_not_zoom),
		TEST(two_thumbs_type_in_the_order_that_they_land),
		TEST(two_thumbs_press_two_buttons),
		TEST(a_resting_finger_hinders_no_press),
		TEST(a_press_during_a_fling_taps_and_leaves_the_fling_alone),
		TEST(a_list_flings_as_far_as_the_map_would),
		TEST(a_touch_that_stops_a_list_is_no_tap),
		TEST(two_fingers_drag_a_list_no_further_than_one),
		TEST(the_wheel_scrolls_a_list_that_it_is_over),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
