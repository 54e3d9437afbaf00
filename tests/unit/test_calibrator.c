/* A person touching targets on a distorted panel, with no device or clock. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "input/calibrator.h"

#undef fail
#include <cmocka.h>

struct rig {
	struct calibrator calibrator;
	struct display_facts display;
	struct calibration distortion; /* from the unrotated display to the panel's axes */
	usec_t now;
};

static const struct rig plain = { .display.size = { 800, 480 }, .distortion = { .a = 1, .e = 1 } };

static struct screen_point target_of(const struct rig *rig)
{
	struct offset pixel =
		calibration_prompt_pixel(calibrator_prompt(&rig->calibrator),
					 size_rotated(rig->display.size, rig->display.rotation));

	return (struct screen_point){ pixel.x + 0.5, pixel.y + 0.5 };
}

static struct touch touch_at(const struct rig *rig, enum touch_phase phase, struct screen_point at)
{
	double width = rig->display.size.width, height = rig->display.size.height;
	const struct unit_point turned[] = {
		[ROTATE_0] = { at.x / width, at.y / height },
		[ROTATE_90] = { 1 - at.y / width, at.x / height },
		[ROTATE_180] = { 1 - at.x / width, 1 - at.y / height },
		[ROTATE_270] = { at.y / width, 1 - at.x / height },
	};

	return (struct touch){ phase, .time = rig->now, .origin = ORIGIN_SINGLE_TOUCH,
			       .raw = calibration_apply(&rig->distortion,
							turned[rig->display.rotation]) };
}

static void feed(struct rig *rig, struct touch touch)
{
	calibrator_feed(&rig->calibrator, rig, touch, &rig->display);
}

static void tap(struct rig *rig, struct screen_point at, usec_t after_ms)
{
	rig->now += after_ms * USEC_PER_MSEC;
	feed(rig, touch_at(rig, TOUCH_DOWN, at));
	feed(rig, touch_at(rig, TOUCH_UP, at));
}

/* One of the five is touched `error` pixels too far right. */
static void play_round(struct rig *rig, int sloppy, double error)
{
	for (int i = 0; i < CALIBRATION_TARGETS; i++) {
		struct screen_point at = target_of(rig);

		at.x += i == sloppy ? error : 0;
		tap(rig, at, 1000);
	}
}

static void assert_undoes_distortion(const struct rig *rig)
{
	assert_true(calibrator_has_result(&rig->calibrator));
	assert_true(rig->calibrator.result.of_device);
	for (int corner = 0; corner < 4; corner++) {
		struct unit_point point = { corner & 1, corner >> 1 };
		struct unit_point found = calibration_apply(
			&rig->calibrator.result.matrix, calibration_apply(&rig->distortion, point));

		assert_true(unit_distance(found, point) < 1e-5);
	}
}

static double between(double low, double high)
{
	return low + (high - low) * drand48();
}

static void any_affine_distortion_is_undone_at_any_rotation(void **state)
{
	srand48(1);
	for (int i = 0; i < 1000; i++) {
		struct rig rig = plain;
		double across = between(0.3, 1) * (i & 4 ? -1 : 1),
		       down = between(0.3, 1) * (i & 8 ? -1 : 1);
		double shear = between(-0.1, 0.1), skew = between(-0.1, 0.1);

		rig.display.rotation = (enum rotation)(i % 4);
		rig.distortion = i & 16 ? (struct calibration){ shear, across, drand48(),
								down,  skew,   drand48() }
					: (struct calibration){ across, shear, drand48(),
								skew,	down,  drand48() };
		play_round(&rig, 0, 0);
		assert_undoes_distortion(&rig);
	}
}

static void a_miss_of_any_target_starts_again_but_a_near_hit_does_not(void **state)
{
	for (int target = 0; target < CALIBRATION_TARGETS; target++) {
		struct rig rig = plain;

		play_round(&rig, target, 32);
		assert_int_equal(calibrator_prompt(&rig.calibrator).number, 1);
		assert_true(calibrator_prompt(&rig.calibrator).after_miss);
		play_round(&rig, 0, 0);
		assert_undoes_distortion(&rig);

		rig = plain;
		play_round(&rig, target, 15);
		assert_true(calibrator_has_result(&rig.calibrator));
	}
}

static void a_panel_with_a_dead_axis_or_a_tiny_range_gets_no_matrix(void **state)
{
	const struct calibration faults[] = { { .a = 1, .f = 0.5 },
					      { .a = 1, .e = 0.005 },
					      { .c = 0.5 } };

	for (size_t i = 0; i < LENGTH(faults); i++) {
		struct rig rig = plain;

		rig.distortion = faults[i];
		play_round(&rig, 0, 0);
		assert_true(calibrator_prompt(&rig.calibrator).after_miss);
	}
}

static void bounces_and_stray_positions_do_not_count(void **state)
{
	struct rig rig = plain;

	for (int i = 0; i < CALIBRATION_TARGETS; i++) {
		struct screen_point at = target_of(&rig), stray = { at.x + 90, at.y - 50 };

		rig.now += USEC_PER_SEC;
		feed(&rig, touch_at(&rig, TOUCH_DOWN, stray));
		for (int j = 0; j < 3 + 40 * i; j++)
			feed(&rig, touch_at(&rig, TOUCH_MOVE, at));
		feed(&rig, touch_at(&rig, TOUCH_MOVE, stray));
		feed(&rig, touch_at(&rig, TOUCH_UP, stray));
		tap(&rig, at, 20);
	}
	assert_undoes_distortion(&rig);
}

static void a_mouse_a_cancelled_contact_and_a_lone_lift_touch_no_target(void **state)
{
	struct rig rig = plain;
	struct touch down = touch_at(&rig, TOUCH_DOWN, target_of(&rig)), up = down, cancel = down;

	up.phase = TOUCH_UP;
	cancel.phase = TOUCH_CANCEL;
	feed(&rig, up);
	feed(&rig, down);
	feed(&rig, cancel);
	feed(&rig, up);
	down.origin = up.origin = ORIGIN_MOUSE;
	feed(&rig, down);
	feed(&rig, up);
	assert_int_equal(calibrator_prompt(&rig.calibrator).number, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_affine_distortion_is_undone_at_any_rotation),
		cmocka_unit_test(a_miss_of_any_target_starts_again_but_a_near_hit_does_not),
		cmocka_unit_test(a_panel_with_a_dead_axis_or_a_tiny_range_gets_no_matrix),
		cmocka_unit_test(bounces_and_stray_positions_do_not_count),
		cmocka_unit_test(a_mouse_a_cancelled_contact_and_a_lone_lift_touch_no_target),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
