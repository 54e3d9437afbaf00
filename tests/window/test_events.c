/* A window's fingers, as SDL's events. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail

#include "output/window/events.h"

/* Its slot is -1 if nothing was told. */
struct told {
	enum window_phase phase;
	int slot;
	struct screen_point point;
};

static void on_touch(void *data, enum window_phase phase, int slot, struct screen_point point,
		     usec_t time)
{
	*(struct told *)data = (struct told){ phase, slot, point };
}

/* A quarter of the way across, and three quarters down. */
static struct told feed(struct hands *hands, Uint32 type, SDL_FingerID id)
{
	struct told told = { .slot = -1 };
	SDL_Event event = { .tfinger = { .type = type, .fingerId = id, .x = 0.25F, .y = 0.75F } };

	hands->listener = (struct window_listener){ .touch = on_touch, .data = &told };
	hands_feed(hands, &event, 0);
	hands->listener.data = NULL;
	return told;
}

static void a_finger_keeps_its_slot_until_it_lifts(void **state)
{
	struct hands hands = { .size = { 400, 200 } };

	assert_int_equal(feed(&hands, SDL_FINGERDOWN, 900).slot, 0);
	assert_int_equal(feed(&hands, SDL_FINGERDOWN, 7).slot, 1);
	assert_int_equal(feed(&hands, SDL_FINGERMOTION, 900).phase, WINDOW_MOVE);
	assert_int_equal(feed(&hands, SDL_FINGERUP, 900).phase, WINDOW_UP);
	assert_int_equal(feed(&hands, SDL_FINGERMOTION, 7).slot, 1);
	assert_int_equal(feed(&hands, SDL_FINGERMOTION, 900).slot, -1);
	assert_int_equal(feed(&hands, SDL_FINGERDOWN, 901).slot, 0);
}

static void an_eleventh_finger_is_ignored(void **state)
{
	struct hands hands = { .size = { 400, 200 } };

	for (int i = 0; i < 10; i++)
		assert_int_equal(feed(&hands, SDL_FINGERDOWN, i).slot, i);
	assert_int_equal(feed(&hands, SDL_FINGERDOWN, 10).slot, -1);
	assert_int_equal(feed(&hands, SDL_FINGERUP, 10).slot, -1);
}

static void a_finger_follows_the_turn_of_the_picture(void **state)
{
	static const struct screen_point expected[] = {
		{ 100, 150 }, { 150, 300 }, { 300, 50 }, { 50, 100 }
	};

	for (enum rotation turn = ROTATE_0; turn <= ROTATE_270; turn++) {
		struct hands hands = { .size = { 400, 200 }, .rotation = turn };
		struct screen_point point = feed(&hands, SDL_FINGERDOWN, 1).point;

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
