/* A window's fingers, as SDL's events. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail

#include "output/window/events.h"

/* Its slot is -1 if nothing was told. */
struct received {
	enum window_phase phase;
	int slot;
	struct screen_point point;
};

static void on_touch(void *data, enum window_phase phase, int slot, struct screen_point point,
		     usec_t time)
{
	*(struct received *)data = (struct received){ phase, slot, point };
}

/* A quarter of the way across, and three quarters down. */
static struct received feed(struct window_events *events, Uint32 type, SDL_FingerID id)
{
	struct received received = { .slot = -1 };
	SDL_Event event = { .tfinger = { .type = type, .fingerId = id, .x = 0.25F, .y = 0.75F } };

	events->listener = (struct window_listener){ .touch = on_touch, .data = &received };
	events_feed(events, &event, 0);
	events->listener.data = NULL;
	return received;
}

static void a_finger_keeps_its_slot_until_it_lifts(void **state)
{
	struct window_events events = { .size = { 400, 200 } };

	assert_int_equal(feed(&events, SDL_FINGERDOWN, 900).slot, 0);
	assert_int_equal(feed(&events, SDL_FINGERDOWN, 7).slot, 1);
	assert_int_equal(feed(&events, SDL_FINGERMOTION, 900).phase, WINDOW_MOVE);
	assert_int_equal(feed(&events, SDL_FINGERUP, 900).phase, WINDOW_UP);
	assert_int_equal(feed(&events, SDL_FINGERMOTION, 7).slot, 1);
	assert_int_equal(feed(&events, SDL_FINGERMOTION, 900).slot, -1);
	assert_int_equal(feed(&events, SDL_FINGERDOWN, 901).slot, 0);
}

static void an_eleventh_finger_is_ignored(void **state)
{
	struct window_events events = { .size = { 400, 200 } };

	for (int i = 0; i < 10; i++)
		assert_int_equal(feed(&events, SDL_FINGERDOWN, i).slot, i);
	assert_int_equal(feed(&events, SDL_FINGERDOWN, 10).slot, -1);
	assert_int_equal(feed(&events, SDL_FINGERUP, 10).slot, -1);
}

static void a_finger_follows_the_turn_of_the_picture(void **state)
{
	static const struct screen_point expected[] = {
		{ 100, 150 }, { 150, 300 }, { 300, 50 }, { 50, 100 }
	};

	for (enum rotation turn = ROTATE_0; turn <= ROTATE_270; turn++) {
		struct window_events events = { .size = { 400, 200 }, .rotation = turn };
		struct screen_point point = feed(&events, SDL_FINGERDOWN, 1).point;

		assert_true(point.x == expected[turn].x && point.y == expected[turn].y);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_finger_keeps_its_slot_until_it_lifts),
		cmocka_unit_test(an_eleventh_finger_is_ignored),
		cmocka_unit_test(a_finger_follows_the_turn_of_the_picture),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
