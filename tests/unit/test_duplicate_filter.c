/* Timed touches from two nodes, in the orders in which they can be read. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "input/filters/duplicates.h"

#undef fail
#include <cmocka.h>

struct node {
	enum touch_origin origin;
	uint64_t product;
};

static struct node panel = { ORIGIN_MULTITOUCH, 1 }, pointer = { ORIGIN_POINTER, 1 };

static struct duplicate_verdict feed(struct duplicate_filter *filter, struct node *node,
				     enum touch_phase phase, usec_t ms, double x)
{
	return duplicate_filter_feed(filter, (struct touch_node){ node, node->product },
				     (struct touch){ phase, 3, .time = ms * USEC_PER_MSEC,
						     .origin = node->origin, .raw = { x, 0.5 } });
}

/* Whether a tap of 50 ms gets through. */
static bool taps(struct duplicate_filter *filter, struct node *node, usec_t ms, double x)
{
	bool is_duplicate = feed(filter, node, TOUCH_DOWN, ms, x).is_duplicate;

	feed(filter, node, TOUCH_UP, ms + 50, x);
	return !is_duplicate;
}

static void a_pointer_that_follows_the_panel_is_a_duplicate(void **state)
{
	struct duplicate_filter filter = { 0 };

	assert_false(feed(&filter, &panel, TOUCH_DOWN, 1000, 0.2).is_duplicate);
	assert_false(taps(&filter, &pointer, 1001, 0.21));
	feed(&filter, &panel, TOUCH_MOVE, 3000, 0.7);
	assert_false(taps(&filter, &pointer, 3001, 0.7));
}

static void the_panel_takes_over_from_a_pointer_that_has_only_landed(void **state)
{
	struct duplicate_filter filter = { 0 };

	feed(&filter, &pointer, TOUCH_DOWN, 1000, 0.2);

	struct duplicate_verdict verdict = feed(&filter, &panel, TOUCH_DOWN, 1001, 0.2);

	assert_false(verdict.is_duplicate);
	assert_ptr_equal(verdict.replaced_owner, &pointer);
	assert_int_equal(verdict.replaced_slot, 3);
}

static void a_pointer_that_has_dragged_keeps_the_touch(void **state)
{
	struct duplicate_filter filter = { 0 };

	feed(&filter, &pointer, TOUCH_DOWN, 1000, 0.2);
	feed(&filter, &pointer, TOUCH_MOVE, 1100, 0.6);
	assert_true(feed(&filter, &panel, TOUCH_DOWN, 1000, 0.2).is_duplicate);
}

static void taps_count_once_when_one_node_is_read_long_after_the_other(void **state)
{
	struct node *orders[][2] = { { &panel, &pointer }, { &pointer, &panel } };

	for (size_t i = 0; i < LENGTH(orders); i++) {
		struct duplicate_filter filter = { 0 };

		for (usec_t ms = 1000; ms < 9000; ms += 400)
			assert_true(taps(&filter, orders[i][0], ms, 0.2));
		for (usec_t ms = 1000; ms < 9000; ms += 400)
			assert_false(taps(&filter, orders[i][1], ms - 2, 0.2));
	}
}

static void quick_taps_on_one_spot_all_count_whichever_node_is_first(void **state)
{
	for (unsigned firsts = 0; firsts < 256; firsts++) {
		struct duplicate_filter filter = { 0 };

		for (usec_t i = 0; i < 8; i++) {
			bool panel_first = firsts >> i & 1;
			int count =
				taps(&filter, panel_first ? &panel : &pointer, 1000 + 80 * i, 0.2);

			count += taps(&filter, panel_first ? &pointer : &panel, 1000 + 80 * i, 0.2);
			assert_int_equal(count, 1);
		}
	}
}

static void another_place_time_product_or_panel_is_another_touch(void **state)
{
	struct node tablet = { ORIGIN_POINTER, 2 }, twin = panel;
	struct duplicate_filter filter = { 0 };

	assert_true(taps(&filter, &panel, 1000, 0.2));
	assert_true(taps(&filter, &tablet, 1000, 0.2));
	assert_true(taps(&filter, &twin, 1000, 0.2));
	assert_true(taps(&filter, &pointer, 1000, 0.24));
	assert_false(taps(&filter, &pointer, 1150, 0.2));
	assert_true(taps(&filter, &pointer, 1151, 0.2));
}

static void a_closed_node_is_forgotten(void **state)
{
	struct duplicate_filter filter = { 0 };

	feed(&filter, &panel, TOUCH_DOWN, 1000, 0.2);
	duplicate_filter_forget(&filter, &panel);
	assert_true(taps(&filter, &pointer, 1001, 0.2));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_pointer_that_follows_the_panel_is_a_duplicate),
		cmocka_unit_test(the_panel_takes_over_from_a_pointer_that_has_only_landed),
		cmocka_unit_test(a_pointer_that_has_dragged_keeps_the_touch),
		cmocka_unit_test(taps_count_once_when_one_node_is_read_long_after_the_other),
		cmocka_unit_test(quick_taps_on_one_spot_all_count_whichever_node_is_first),
		cmocka_unit_test(another_place_time_product_or_panel_is_another_touch),
		cmocka_unit_test(a_closed_node_is_forgotten),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
