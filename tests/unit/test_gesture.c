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
#define DOWN(ms, slot, x, y) { TOUCH_DOWN, slot, { x, y }, (ms) * USEC_PER_MSEC, false }
#define MOVE(ms, slot, x, y) { TOUCH_MOVE, slot, { x, y }, (ms) * USEC_PER_MSEC, false }
#define UP(ms, slot, x, y) { TOUCH_UP, slot, { x, y }, (ms) * USEC_PER_MSEC, false }
#define INFERRED(phase, ms, x, y) { phase, 0, { x, y }, (ms) * USEC_PER_MSEC, true }

#define PLAY(gesture, ...) \
	play(gesture, (struct touch[]){ __VA_ARGS__ }, LENGTH(((struct touch[]){ __VA_ARGS__ })))
/* clang-format on */

struct outcome {
	struct screen_delta drag;
	int taps, catches;
	struct screen_point tap;
};

static struct outcome play(struct gesture *gesture, const struct touch *touches, size_t count)
{
	struct outcome outcome = { 0 };

	for (size_t i = 0; i < count; i++) {
		struct gesture_effect effect = gesture_feed(gesture, touches[i]);

		outcome.drag.x += effect.drag.x;
		outcome.drag.y += effect.drag.y;
		outcome.catches += effect.catches;
		outcome.taps += effect.taps;
		if (effect.taps)
			outcome.tap = effect.tap;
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
		cmocka_unit_test(the_map_follows_the_midpoint_of_any_fingers),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
