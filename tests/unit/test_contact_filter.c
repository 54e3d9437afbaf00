/* Timed contacts, through the contact filter and into the gestures. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "input/filters/contacts.h"
#include "input/gesture.h"

#undef fail
#include <cmocka.h>

/* The screen is 1000 pixels each way, and the slop 8. */
/* clang-format off */
#define TOUCH(phase, ms, slot, x, y, palm) \
	{ phase, slot, { x, y }, (ms) * USEC_PER_MSEC, .unwanted = (palm), \
	  .raw = { (x) / 1000.0, (y) / 1000.0 } }
#define DOWN(ms, slot, x, y) TOUCH(TOUCH_DOWN, ms, slot, x, y, false)
#define MOVE(ms, slot, x, y) TOUCH(TOUCH_MOVE, ms, slot, x, y, false)
#define UP(ms, slot, x, y) TOUCH(TOUCH_UP, ms, slot, x, y, false)
#define PALM(phase, ms, slot, x, y) TOUCH(phase, ms, slot, x, y, true)

#define PLAY(panel, ...) \
	play(panel, (struct touch[]){ __VA_ARGS__ }, LENGTH(((struct touch[]){ __VA_ARGS__ })))
/* clang-format on */

struct panel {
	struct contact_filter filter;
	struct gesture gesture;
	bool calibrating;
	struct outcome {
		int touches, taps, pinches, flings;
		double drag_x;
	} outcome;
};

static void on_touch(void *data, struct touch touch)
{
	struct panel *panel = data;
	struct gesture_effect effect = gesture_feed(&panel->gesture, touch);

	panel->outcome.touches++;
	panel->outcome.taps += effect.taps;
	panel->outcome.pinches += effect.pinches;
	panel->outcome.flings += !delta_is_zero(effect.fling);
	panel->outcome.drag_x += effect.drag.x;
}

static struct outcome play(struct panel *panel, const struct touch *touches, size_t count)
{
	panel->outcome = (struct outcome){ 0 };
	for (size_t i = 0; i < count; i++)
		contact_filter_feed(&panel->filter, touches[i],
				    (struct contact_limits){ 8, panel->calibrating, 0 },
				    (struct touch_sink){ on_touch, panel });
	return panel->outcome;
}

#define assert_outcome(played, tap_count, dx, pinch_count)                                         \
	do {                                                                                       \
		struct outcome seen = played;                                                      \
		assert_int_equal(seen.taps, tap_count);                                            \
		assert_float_equal(seen.drag_x, dx, 1e-6);                                         \
		assert_int_equal(seen.pinches, pinch_count);                                       \
	} while (0)

static void a_tap_of_no_duration_is_passed_on_at_once(void **state)
{
	struct panel panel = { 0 };

	assert_int_equal(PLAY(&panel, DOWN(7, 0, 10, 10)).touches, 1);
	assert_outcome(PLAY(&panel, UP(7, 0, 10, 10)), 1, 0, 0);
}

static void a_still_contact_counts_for_five_seconds_and_no_longer(void **state)
{
	struct panel panel = { 0 };

	assert_outcome(PLAY(&panel, DOWN(0, 0, 900, 900), DOWN(4990, 1, 100, 100),
			    MOVE(4999, 1, 150, 100)),
		       0, 0, 1);
	assert_outcome(PLAY(&panel, MOVE(5000, 1, 170, 100), UP(5200, 1, 170, 100)), 0, 20, 0);
	assert_outcome(PLAY(&panel, DOWN(6000, 1, 100, 100), UP(6001, 1, 100, 100)), 1, 0, 0);
}

static void a_still_contact_may_jitter_and_is_then_not_heard_of(void **state)
{
	struct panel panel = { 0 };

	PLAY(&panel, DOWN(0, 0, 900, 900), MOVE(2000, 0, 905, 897), MOVE(4900, 0, 895, 903));
	assert_outcome(PLAY(&panel, DOWN(5000, 1, 100, 100), MOVE(5010, 0, 904, 900),
			    UP(5050, 1, 100, 100)),
		       1, 0, 0);
	assert_int_equal(PLAY(&panel, MOVE(6000, 0, 897, 900), UP(7000, 0, 897, 900)).touches, 0);
}

static void a_slow_finger_is_not_still(void **state)
{
	struct panel panel = { 0 };

	assert_outcome(PLAY(&panel, DOWN(0, 0, 500, 500), MOVE(4000, 0, 510, 500),
			    MOVE(8000, 0, 520, 500), DOWN(12000, 1, 100, 100),
			    MOVE(12010, 1, 50, 100)),
		       0, 20, 1);
}

static void a_still_contact_that_slides_on_drags_the_whole_way_and_is_no_tap(void **state)
{
	struct panel panel = { 0 };

	assert_outcome(PLAY(&panel, DOWN(0, 0, 500, 500), MOVE(6000, 0, 505, 500),
			    MOVE(6010, 0, 512, 500), UP(6020, 0, 512, 500)),
		       0, 12, 0);
}

static void a_still_contact_that_jumps_moves_nothing_and_counts_again(void **state)
{
	struct panel panel = { 0 };

	assert_outcome(PLAY(&panel, DOWN(0, 0, 500, 500), MOVE(6000, 0, 800, 500)), 0, 0, 0);
	assert_outcome(PLAY(&panel, DOWN(6010, 1, 100, 100), MOVE(6020, 1, 50, 100),
			    UP(6030, 1, 50, 100), UP(6040, 0, 800, 500)),
		       0, 0, 1);
}

static void a_palm_is_ignored_until_it_lifts_whatever_it_becomes(void **state)
{
	struct panel panel = { 0 };

	assert_int_equal(
		PLAY(&panel, PALM(TOUCH_DOWN, 0, 0, 500, 500), MOVE(10, 0, 600, 500)).touches, 0);
	assert_outcome(
		PLAY(&panel, DOWN(20, 1, 100, 100), UP(30, 1, 100, 100), UP(40, 0, 600, 500)), 1, 0,
		0);
	assert_outcome(PLAY(&panel, DOWN(900, 0, 500, 500), UP(910, 0, 500, 500)), 1, 0, 0);
}

static void a_finger_that_becomes_a_palm_neither_taps_nor_flings_nor_pinches(void **state)
{
	struct panel panel = { 0 };

	assert_outcome(PLAY(&panel, DOWN(0, 0, 500, 500), PALM(TOUCH_UP, 30, 0, 500, 500)), 0, 0,
		       0);
	assert_int_equal(PLAY(&panel, DOWN(100, 0, 500, 500), MOVE(120, 0, 600, 500),
			      MOVE(140, 0, 700, 500), PALM(TOUCH_MOVE, 150, 0, 750, 500),
			      UP(160, 0, 800, 500))
				 .flings,
			 0);
	assert_outcome(PLAY(&panel, DOWN(200, 0, 500, 500), DOWN(210, 1, 100, 100),
			    PALM(TOUCH_MOVE, 220, 0, 500, 500), MOVE(230, 1, 130, 100)),
		       0, 30, 0);
}

static void a_contact_that_lands_far_out_of_range_is_ignored(void **state)
{
	struct panel panel = { 0 };

	assert_int_equal(PLAY(&panel, DOWN(0, 0, 1101, 500), MOVE(10, 0, 900, 500),
			      UP(20, 0, 900, 500), DOWN(30, 0, 500, -101), UP(40, 0, 500, -101))
				 .touches,
			 0);
	assert_outcome(PLAY(&panel, DOWN(50, 0, 1099, -99), UP(60, 0, 1099, -99)), 1, 0, 0);
}

static void a_position_far_out_of_range_does_not_spoil_a_tap(void **state)
{
	struct panel panel = { 0 };

	assert_outcome(
		PLAY(&panel, DOWN(0, 0, 500, 500), MOVE(10, 0, 9000, 500), UP(20, 0, 9000, 500)), 1,
		0, 0);
}

static void a_panel_with_wrong_ranges_can_be_calibrated_and_then_used(void **state)
{
	struct panel panel = { .calibrating = true };
	struct touch landing = DOWN(900, 0, 500, 1600);

	assert_int_equal(PLAY(&panel, DOWN(0, 0, 500, 1600), UP(10, 0, 500, 1600),
			      DOWN(20, 0, 500, 16000), UP(30, 0, 500, 16000))
				 .touches,
			 2);
	panel.calibrating = false;
	landing.hits_display = true;
	assert_int_equal(play(&panel, &landing, 1).touches, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_tap_of_no_duration_is_passed_on_at_once),
		cmocka_unit_test(a_still_contact_counts_for_five_seconds_and_no_longer),
		cmocka_unit_test(a_still_contact_may_jitter_and_is_then_not_heard_of),
		cmocka_unit_test(a_slow_finger_is_not_still),
		cmocka_unit_test(a_still_contact_that_slides_on_drags_the_whole_way_and_is_no_tap),
		cmocka_unit_test(a_still_contact_that_jumps_moves_nothing_and_counts_again),
		cmocka_unit_test(a_palm_is_ignored_until_it_lifts_whatever_it_becomes),
		cmocka_unit_test(a_finger_that_becomes_a_palm_neither_taps_nor_flings_nor_pinches),
		cmocka_unit_test(a_contact_that_lands_far_out_of_range_is_ignored),
		cmocka_unit_test(a_position_far_out_of_range_does_not_spoil_a_tap),
		cmocka_unit_test(a_panel_with_wrong_ranges_can_be_calibrated_and_then_used),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
