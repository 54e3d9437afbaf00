/* What a frame decides to paint, and the state that it leaves. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "render/refine.h"

#define NOW ((usec_t)5000000)
#define VIEW ((struct rect){ 0, 0, 800, 400 })

/* The first frame after the zoom has gone from 1000 to that, about the top left corner. */
static struct refine_input zoomed_to(int32_t zoom)
{
	return (struct refine_input){ .view = VIEW,
				      .previous_view = VIEW,
				      .from_previous.zoom = zoom / 1000.0 };
}

static enum refine_state after(struct refine_input input, uint64_t painted, bool is_sharp)
{
	struct refine refine = { 0 };

	refine_painted(&refine, &input, painted, is_sharp);
	return refine.state;
}

static void with_nothing_to_stretch_all_is_painted_however_long_it_takes(void **state)
{
	struct refine_input input = { .view = VIEW, .is_zooming = true };
	struct refine_plan plan = refine_plan(&(struct refine){ 0 }, &input, NOW);

	assert_true(rect_is_empty(plan.spared) && plan.deadline == USEC_NEVER);
}

static void mipmaps_always_have_a_deadline(void **state)
{
	for (int flags = 0; flags < 16; flags++) {
		struct refine_input input = zoomed_to(900);

		input.uses_mipmaps = true;
		input.is_zooming = flags & 1;
		input.is_gliding = flags & 2;
		input.is_large_map = flags & 4;
		if (flags & 8)
			input.previous_view = (struct rect){ 0 };
		assert_in_range(refine_plan(&(struct refine){ 0 }, &input, NOW).deadline, NOW,
				NOW + 12000);
	}
}

static void a_pinch_paints_nothing_and_skips_the_ring(void **state)
{
	struct refine_input input = zoomed_to(1100);

	input.is_zooming = true;
	assert_true(rect_equals(refine_plan(&(struct refine){ 0 }, &input, NOW).spared, VIEW));
	assert_int_equal(after(input, 0, false), REFINE_STRETCHING);
	input.filled = VIEW;
	assert_int_equal(after(input, 0, false), REFINE_PARTIAL);
}

static void a_glide_paints_what_the_previous_frame_lacks(void **state)
{
	static const struct {
		int32_t zoom;
		struct rect spared;
	} cases[] = {
		{ 750, { 0, 0, 600, 300 } },
		{ 2000, { 0, 0, 800, 400 } },
		{ 500, { 0 } },	 /* it has a quarter of the view */
		{ 2001, { 0 } }, /* it is too coarse */
	};

	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct refine_input input = zoomed_to(cases[i].zoom);

		input.is_zooming = input.is_gliding = true;

		struct refine_plan plan = refine_plan(&(struct refine){ 0 }, &input, NOW);

		assert_true(rect_equals(plan.spared, cases[i].spared) &&
			    plan.deadline == USEC_NEVER);
	}
}

static void at_rest_the_budget_follows_the_speed_of_the_machine(void **state)
{
	static const usec_t budgets[][2] = { { 0, 1500 }, { 4000, 6000 }, { 90000, 12000 } };
	struct refine_input input = zoomed_to(1500);

	assert_int_equal(
		refine_plan(&(struct refine){ .stretch_time = 4000 }, &input, NOW).deadline,
		NOW + 750);
	input.filled = VIEW;
	for (size_t i = 0; i < LENGTH(budgets); i++) {
		struct refine_plan plan =
			refine_plan(&(struct refine){ .stretch_time = budgets[i][0] }, &input, NOW);

		assert_true(rect_is_empty(plan.spared));
		assert_int_equal(plan.deadline, NOW + budgets[i][1]);
	}
}

static void only_a_view_that_frames_can_improve_needs_them(void **state)
{
	struct refine_input input = zoomed_to(1500);
	struct refine refine = { 0 };

	refine_painted(&refine, &input, 100, false);
	refine_set_pending(&refine, true);
	assert_true(refine.state == REFINE_PARTIAL && refine_needs_frames(&refine));
	refine_painted(&refine, &input, 100, true);
	refine_set_pending(&refine, true);
	assert_true(refine.state == REFINE_WAITING && !refine_needs_frames(&refine));
	refine_set_pending(&refine, false);
	assert_true(refine.state == REFINE_SHARP && !refine_needs_frames(&refine));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(with_nothing_to_stretch_all_is_painted_however_long_it_takes),
		cmocka_unit_test(mipmaps_always_have_a_deadline),
		cmocka_unit_test(a_pinch_paints_nothing_and_skips_the_ring),
		cmocka_unit_test(a_glide_paints_what_the_previous_frame_lacks),
		cmocka_unit_test(at_rest_the_budget_follows_the_speed_of_the_machine),
		cmocka_unit_test(only_a_view_that_frames_can_improve_needs_them),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
