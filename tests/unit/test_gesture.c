/* Gestures as timed sequences of touches, with no device, clock or camera. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "input/gesture.h"

#undef fail
#include <cmocka.h>

/* clang-format off */
#define DOWN(ms, slot, x, y) { TOUCH_DOWN, slot, { x, y }, (ms) * USEC_PER_MSEC, .inferred = false }
#define MOVE(ms, slot, x, y) { TOUCH_MOVE, slot, { x, y }, (ms) * USEC_PER_MSEC, .inferred = false }
#define UP(ms, slot, x, y) { TOUCH_UP, slot, { x, y }, (ms) * USEC_PER_MSEC, .inferred = false }
#define INFERRED(phase, ms, x, y) { phase, 0, { x, y }, (ms) * USEC_PER_MSEC, .inferred = true }

#define PLAY(gesture, ...) \
	play(gesture, (struct touch[]){ __VA_ARGS__ }, LENGTH(((struct touch[]){ __VA_ARGS__ })))
/* clang-format on */

struct outcome {
	struct screen_delta drag, fling; /* the drag includes the movement of a pinch's middle */
	double zoom;
	int taps, double_taps, long_presses, catches;
	struct screen_point tap;
};

static struct outcome play(struct gesture *gesture, const struct touch *touches, size_t count)
{
	struct outcome outcome = { .zoom = 1 };

	for (size_t i = 0; i < count; i++) {
		struct gesture_effect effect = gesture_feed(gesture, touches[i]);

		outcome.drag.x += effect.drag.x;
		outcome.drag.y += effect.drag.y;
		if (effect.pinches) {
			outcome.drag.x += effect.to.middle.x - effect.from.middle.x;
			outcome.drag.y += effect.to.middle.y - effect.from.middle.y;
			outcome.zoom *= effect.to.spread / effect.from.spread;
		}
		outcome.fling = effect.fling;
		outcome.double_taps += effect.double_taps;
		outcome.long_presses += effect.long_presses;
		outcome.catches += effect.catches;
		outcome.taps += effect.taps;
		if (effect.taps)
			outcome.tap = effect.at;
	}
	return outcome;
}

#define assert_outcome(played, dx, dy, tap_count)                                                  \
	do {                                                                                       \
		struct outcome seen = played;                                                      \
		assert_float_equal(seen.drag.x, dx, 1e-6);                                         \
		assert_float_equal(seen.drag.y, dy, 1e-6);                                         \
		assert_int_equal(seen.taps, tap_count);                                            \
	} while (0)

static void a_jittery_finger_taps_where_it_landed(void **state)
{
	struct gesture gesture = { 0 };
	struct outcome outcome = PLAY(&gesture, DOWN(0, 0, 100, 50), MOVE(10, 0, 104, 47),
				      MOVE(20, 0, 95, 53), UP(80, 0, 97, 55));

	assert_outcome(outcome, 0, 0, 1);
	assert_true(outcome.tap.x == 100 && outcome.tap.y == 50);
}

static void a_drag_makes_up_the_slop_once_it_is_passed(void **state)
{
	struct gesture gesture = { 0 };

	assert_outcome(PLAY(&gesture, DOWN(0, 3, 100, 50), MOVE(10, 3, 108, 50)), 0, 0, 0);
	assert_outcome(PLAY(&gesture, MOVE(20, 3, 109, 50)), 9, 0, 0);
	assert_outcome(PLAY(&gesture, MOVE(30, 3, 109.25, 49)), 0.25, -1, 0);
}

static void a_drag_that_comes_back_is_no_tap(void **state)
{
	struct gesture gesture = { 0 };

	assert_outcome(PLAY(&gesture, DOWN(0, 0, 10, 10), MOVE(10, 0, 60, 10), UP(20, 0, 10, 10)),
		       0, 0, 0);
}

static void a_finger_that_lifts_far_away_has_dragged(void **state)
{
	struct gesture gesture = { 0 };

	assert_outcome(PLAY(&gesture, DOWN(0, 0, 10, 10), UP(20, 0, 40, -30)), 30, -40, 0);
}

static void a_finger_catches_a_glide_as_it_lands(void **state)
{
	struct gesture gesture = { 0 };

	assert_int_equal(PLAY(&gesture, DOWN(0, 0, 10, 10)).catches, 1);
	assert_int_equal(PLAY(&gesture, UP(50, 0, 10, 10)).catches, 0);
}

static void a_second_finger_comes_and_goes_without_a_jump_or_a_tap(void **state)
{
	struct gesture gesture = { 0 };

	assert_outcome(PLAY(&gesture, DOWN(0, 0, 10, 10), MOVE(5, 0, 15, 10), DOWN(10, 1, 300, 200),
			    MOVE(15, 0, 15, 10), UP(20, 0, 15, 10)),
		       0, 0, 0);
	assert_outcome(PLAY(&gesture, MOVE(30, 1, 302, 200), UP(40, 1, 302, 200)), 2, 0, 0);
	assert_outcome(PLAY(&gesture, DOWN(500, 1, 5, 5), UP(550, 1, 5, 5)), 0, 0, 1);
}

static void two_fingers_drag_by_their_midpoint(void **state)
{
	struct gesture gesture = { 0 };

	assert_outcome(PLAY(&gesture, DOWN(0, 0, 100, 100), DOWN(0, 1, 200, 100),
			    MOVE(10, 0, 80, 130), MOVE(10, 1, 240, 130)),
		       10, 30, 0);
}

static void what_is_inferred_is_no_tap(void **state)
{
	struct gesture gesture = { 0 };

	assert_outcome(PLAY(&gesture, DOWN(0, 0, 9, 9), INFERRED(TOUCH_UP, 10, 9, 9)), 0, 0, 0);
	assert_outcome(PLAY(&gesture, INFERRED(TOUCH_DOWN, 20, 9, 9), UP(30, 0, 9, 9)), 0, 0, 0);
}

static void a_cancelled_finger_does_nothing_more(void **state)
{
	struct gesture gesture = { 0 };

	PLAY(&gesture, DOWN(0, 0, 10, 10));
	gesture_cancel(&gesture);
	assert_outcome(PLAY(&gesture, MOVE(10, 0, 90, 90), UP(20, 0, 10, 10)), 0, 0, 0);
	assert_outcome(PLAY(&gesture, DOWN(30, 1, 5, 5), UP(40, 1, 5, 5)), 0, 0, 1);
}

static void a_finger_that_goes_down_again_starts_afresh(void **state)
{
	struct gesture gesture = { 0 };

	PLAY(&gesture, DOWN(0, 0, 10, 10), MOVE(10, 0, 90, 90));
	assert_outcome(PLAY(&gesture, DOWN(20, 0, 200, 200), UP(30, 0, 200, 200)), 0, 0, 1);
}

static void two_fingers_zoom_by_their_spread(void **state)
{
	struct gesture gesture = { 0 };
	struct outcome outcome = PLAY(&gesture, DOWN(0, 0, 100, 100), DOWN(0, 1, 200, 100),
				      MOVE(10, 0, 150, 0), MOVE(10, 1, 150, 250));

	assert_float_equal(outcome.zoom, 2.5, 1e-6);
	assert_outcome(outcome, 0, 25, 0);
}

static void fingers_on_one_spot_zoom_by_a_finite_amount(void **state)
{
	struct gesture gesture = { 0 };

	assert_true(PLAY(&gesture, DOWN(0, 0, 9, 9), DOWN(0, 1, 9, 9), MOVE(9, 1, 12, 9)).zoom ==
		    1);
	assert_true(PLAY(&gesture, MOVE(20, 1, 25, 9)).zoom == 2);
}

static void the_slop_follows_the_physical_size(void **state)
{
	struct gesture coarse = { .surface.pixels_per_mm = 4 },
		       fine = { .surface.pixels_per_mm = 12 };

	assert_outcome(PLAY(&coarse, DOWN(0, 0, 0, 0), UP(50, 0, 20, 0)), 20, 0, 0);
	assert_outcome(PLAY(&fine, DOWN(0, 0, 0, 0), UP(50, 0, 20, 0)), 0, 0, 1);
	assert_outcome(PLAY(&fine, DOWN(900, 0, 0, 0), UP(950, 0, 25, 0)), 25, 0, 0);
}

static void an_absurd_size_leaves_both_taps_and_drags_possible(void **state)
{
	struct gesture huge = { .surface.pixels_per_mm = 0.01 },
		       tiny = { .surface.pixels_per_mm = 1e6 };

	assert_outcome(PLAY(&huge, DOWN(0, 0, 0, 0), UP(50, 0, 5, 0)), 0, 0, 1);
	assert_outcome(PLAY(&tiny, DOWN(0, 0, 0, 0), UP(50, 0, 50, 0)), 50, 0, 0);
}

static void a_resistive_panel_may_jitter_more(void **state)
{
	struct gesture gesture = { .surface.resistive = true };

	assert_outcome(PLAY(&gesture, DOWN(0, 0, 100, 100), MOVE(10, 0, 109, 92),
			    MOVE(20, 0, 88, 103), MOVE(30, 0, 104, 112), UP(40, 0, 104, 112)),
		       0, 0, 1);
}

/* Drags at 1000 px/s right and 500 up, with an event every `step`, and ends at 300 ms. */
static void stroke(struct gesture *gesture, usec_t step)
{
	PLAY(gesture, DOWN(0, 0, 0, 0));
	for (usec_t time = step; time <= 300 * USEC_PER_MSEC; time += step) {
		double ms = (double)time / USEC_PER_MSEC;

		PLAY(gesture, { TOUCH_MOVE, 0, { ms, -ms / 2 }, time, .inferred = false });
	}
}

#define assert_fling(played, vx, vy)                                                               \
	do {                                                                                       \
		struct outcome seen = played;                                                      \
		assert_float_equal(seen.fling.x, vx, 0.01);                                        \
		assert_float_equal(seen.fling.y, vy, 0.01);                                        \
	} while (0)

static void a_fling_has_the_fingers_speed_at_any_rate_of_events(void **state)
{
	static const usec_t steps[] = { 125, 1000, 4000, 10000, 30000 };

	for (size_t i = 0; i < LENGTH(steps); i++) {
		struct gesture gesture = { 0 };

		stroke(&gesture, steps[i]);
		assert_fling(PLAY(&gesture, UP(316, 0, 300, -150)), 1000, -500);
	}
}

static void only_the_end_of_a_stroke_makes_the_fling(void **state)
{
	struct gesture gesture = { 0 };

	stroke(&gesture, 10000);
	assert_fling(PLAY(&gesture, MOVE(340, 0, 280, -150), MOVE(380, 0, 260, -150),
			  MOVE(420, 0, 240, -150), UP(425, 0, 240, -150)),
		     -500, 0);
}

static void a_finger_that_rests_does_not_fling_even_if_it_trembles(void **state)
{
	struct gesture still = { 0 }, trembling = { 0 };

	stroke(&still, 10000);
	assert_fling(PLAY(&still, UP(365, 0, 300, -150)), 0, 0);
	stroke(&trembling, 10000);
	assert_fling(PLAY(&trembling, MOVE(320, 0, 303, -150), MOVE(340, 0, 298, -152),
			  MOVE(360, 0, 304, -148), UP(365, 0, 304, -148)),
		     0, 0);
}

static void a_burst_of_events_does_not_fling(void **state)
{
	struct gesture gesture = { 0 };

	assert_fling(PLAY(&gesture, DOWN(0, 0, 0, 0), MOVE(1, 0, 90, 0), UP(5, 0, 200, 0)), 0, 0);
}

static void a_fling_has_a_top_speed(void **state)
{
	struct gesture gesture = { 0 };

	assert_fling(PLAY(&gesture, DOWN(0, 0, 0, 0), UP(30, 0, 0, 9000)), 0, 8000);
}

static void neither_lost_events_nor_the_end_of_a_pinch_fling(void **state)
{
	struct gesture lost = { 0 }, pinched = { 0 };

	stroke(&lost, 10000);
	assert_fling(PLAY(&lost, INFERRED(TOUCH_UP, 305, 300, -150)), 0, 0);
	stroke(&pinched, 10000);
	assert_fling(PLAY(&pinched, DOWN(301, 1, 0, 0), MOVE(310, 0, 340, -150), UP(315, 1, 0, 0),
			  MOVE(320, 0, 380, -150), UP(325, 0, 380, -150)),
		     0, 0);
}

static int double_taps(struct touch_surface surface, usec_t pause, double distance)
{
	struct gesture gesture = { .surface = surface };
	struct outcome outcome =
		PLAY(&gesture, DOWN(0, 0, 0, 0), UP(50, 0, 0, 0), DOWN(50 + pause, 1, distance, 0),
		     UP(100 + pause, 1, distance, 0));

	assert_int_equal(outcome.taps, 2);
	return outcome.double_taps;
}

static void two_taps_are_a_double_tap_if_near_in_time_and_place(void **state)
{
	struct touch_surface plain = { 0 }, fine = { .pixels_per_mm = 12 };

	assert_int_equal(double_taps(plain, 300, 32), 1);
	assert_int_equal(double_taps(plain, 301, 0), 0);
	assert_int_equal(double_taps(plain, 100, 33), 0);
	assert_int_equal(double_taps(fine, 100, 90), 1);
}

static void a_contact_that_bounces_is_no_double_tap(void **state)
{
	struct touch_surface resistive = { .resistive = true };

	assert_int_equal(double_taps(resistive, 10, 0), 0);
	assert_int_equal(double_taps(resistive, 80, 0), 1);
}

static void a_third_tap_or_one_after_a_drag_doubles_nothing(void **state)
{
	struct gesture gesture = { 0 };

	PLAY(&gesture, DOWN(0, 0, 0, 0), UP(10, 0, 0, 0), DOWN(20, 0, 0, 0), UP(30, 0, 0, 0));
	assert_int_equal(PLAY(&gesture, DOWN(40, 0, 0, 0), UP(50, 0, 0, 0), DOWN(60, 0, 0, 0),
			      UP(70, 0, 50, 0), DOWN(80, 0, 0, 0), UP(90, 0, 0, 0))
				 .double_taps,
			 0);
}

static void a_long_press_comes_once_at_its_deadline_and_may_become_a_drag(void **state)
{
	struct gesture gesture = { 0 };

	PLAY(&gesture, DOWN(100, 0, 30, 40), MOVE(200, 0, 33, 40));
	assert_int_equal(gesture_deadline(&gesture), 600 * USEC_PER_MSEC);
	assert_false(gesture_wait(&gesture, 599 * USEC_PER_MSEC).long_presses);

	struct gesture_effect effect = gesture_wait(&gesture, 600 * USEC_PER_MSEC);

	assert_true(effect.long_presses && effect.at.x == 30 && effect.at.y == 40);
	assert_int_equal(gesture_deadline(&gesture), USEC_NEVER);
	assert_outcome(PLAY(&gesture, MOVE(700, 0, 35, 40)), 0, 0, 0);
	assert_outcome(PLAY(&gesture, UP(800, 0, 50, 40)), 20, 0, 0);
}

static void a_long_press_that_is_read_late_is_still_one(void **state)
{
	struct gesture gesture = { 0 };
	struct outcome outcome = PLAY(&gesture, DOWN(0, 0, 9, 9), UP(700, 0, 9, 9));

	assert_true(outcome.long_presses == 1 && outcome.taps == 0);
}

static void only_a_lone_finger_at_rest_has_a_deadline(void **state)
{
	struct gesture tapped = { 0 }, dragged = { 0 }, joined = { 0 };

	PLAY(&tapped, DOWN(0, 0, 9, 9), UP(50, 0, 9, 9));
	PLAY(&dragged, DOWN(0, 0, 9, 9), MOVE(50, 0, 90, 9));
	PLAY(&joined, DOWN(0, 0, 9, 9), DOWN(50, 1, 90, 9));
	assert_int_equal(gesture_deadline(&tapped), USEC_NEVER);
	assert_int_equal(gesture_deadline(&dragged), USEC_NEVER);
	assert_int_equal(gesture_deadline(&joined), USEC_NEVER);
}

enum {
	HAND = 5
};

static struct screen_point midpoint(const struct screen_point *points, const bool *down)
{
	struct screen_point sum = { 0 };
	int count = 0;

	for (int i = 0; i < HAND; i++) {
		sum.x += down[i] * points[i].x;
		sum.y += down[i] * points[i].y;
		count += down[i];
	}
	return (struct screen_point){ sum.x / count, sum.y / count };
}

static void the_map_follows_the_midpoint_of_any_fingers(void **state)
{
	unsigned seed = 1;
	struct gesture gesture = { 0 };
	struct screen_point points[HAND] = { { 50, 0 } };
	bool down[HAND] = { true };

	PLAY(&gesture, DOWN(0, 0, 0, 0), MOVE(1, 0, 50, 0));
	for (usec_t ms = 2; ms < 5000; ms++) {
		int slot = rand_r(&seed) % HAND;
		double x = rand_r(&seed) % 8000 / 8.0, y = rand_r(&seed) % 8000 / 8.0;
		struct screen_point before = midpoint(points, down), old = points[slot];

		points[slot] = (struct screen_point){ x, y };
		if (!down[slot]) {
			down[slot] = true;
			assert_outcome(PLAY(&gesture, DOWN(ms, slot, x, y)), 0, 0, 0);
		} else if (slot != 0 && rand_r(&seed) % 4 == 0) {
			down[slot] = false;
			assert_outcome(PLAY(&gesture, UP(ms, slot, old.x, old.y)), 0, 0, 0);
		} else {
			struct screen_point after = midpoint(points, down);
			double dx = after.x - before.x, dy = after.y - before.y;

			assert_outcome(PLAY(&gesture, MOVE(ms, slot, x, y)), dx, dy, 0);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_jittery_finger_taps_where_it_landed),
		cmocka_unit_test(a_drag_makes_up_the_slop_once_it_is_passed),
		cmocka_unit_test(a_drag_that_comes_back_is_no_tap),
		cmocka_unit_test(a_finger_that_lifts_far_away_has_dragged),
		cmocka_unit_test(a_finger_catches_a_glide_as_it_lands),
		cmocka_unit_test(a_second_finger_comes_and_goes_without_a_jump_or_a_tap),
		cmocka_unit_test(two_fingers_drag_by_their_midpoint),
		cmocka_unit_test(what_is_inferred_is_no_tap),
		cmocka_unit_test(a_cancelled_finger_does_nothing_more),
		cmocka_unit_test(a_finger_that_goes_down_again_starts_afresh),
		cmocka_unit_test(two_fingers_zoom_by_their_spread),
		cmocka_unit_test(fingers_on_one_spot_zoom_by_a_finite_amount),
		cmocka_unit_test(the_slop_follows_the_physical_size),
		cmocka_unit_test(an_absurd_size_leaves_both_taps_and_drags_possible),
		cmocka_unit_test(a_resistive_panel_may_jitter_more),
		cmocka_unit_test(a_fling_has_the_fingers_speed_at_any_rate_of_events),
		cmocka_unit_test(only_the_end_of_a_stroke_makes_the_fling),
		cmocka_unit_test(a_finger_that_rests_does_not_fling_even_if_it_trembles),
		cmocka_unit_test(a_burst_of_events_does_not_fling),
		cmocka_unit_test(a_fling_has_a_top_speed),
		cmocka_unit_test(neither_lost_events_nor_the_end_of_a_pinch_fling),
		cmocka_unit_test(two_taps_are_a_double_tap_if_near_in_time_and_place),
		cmocka_unit_test(a_contact_that_bounces_is_no_double_tap),
		cmocka_unit_test(a_third_tap_or_one_after_a_drag_doubles_nothing),
		cmocka_unit_test(a_long_press_comes_once_at_its_deadline_and_may_become_a_drag),
		cmocka_unit_test(a_long_press_that_is_read_late_is_still_one),
		cmocka_unit_test(only_a_lone_finger_at_rest_has_a_deadline),
		cmocka_unit_test(the_map_follows_the_midpoint_of_any_fingers),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
