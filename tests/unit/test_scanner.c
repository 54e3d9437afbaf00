/* Readers and people typing, as timed sequences of keys. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "input/filters/scanner.h"
#include "input/keys.h"

#undef fail
#include <cmocka.h>

struct typist {
	struct scanner scanner;
	usec_t now;
	size_t sent, received;
	struct key_event last;
	int moves;			 /* presses that would scroll or zoom */
	char scans[2 * MAX_SCAN_LENGTH]; /* each with a bar after it */
};

static void on_key(void *data, struct key_event key)
{
	struct typist *typist = data;

	assert_true(key.time >= typist->last.time);
	typist->received++;
	typist->last = key;
	typist->moves += key.down && !key.scanned && key_moves(key.code);
}

static void on_scan(void *data, const char *text)
{
	struct typist *typist = data;
	size_t used = strlen(typist->scans);

	snprintf(typist->scans + used, sizeof(typist->scans) - used, "%s|", text);
}

#define TYPIST(name)                                                                               \
	struct typist name = { .scanner.listener = { on_key, on_scan, &(name) },                   \
			       .now = USEC_PER_SEC }

static void send_key(struct typist *typist, unsigned code, bool down)
{
	typist->sent++;
	scanner_feed(&typist->scanner, (struct key_event){ code, down, .time = typist->now });
}

/* As the seat's timer does. */
static void pass(struct typist *typist, usec_t time)
{
	typist->now += time;
	if (scanner_deadline(&typist->scanner) <= typist->now)
		scanner_wait(&typist->scanner, scanner_deadline(&typist->scanner));
}

static void press(struct typist *typist, unsigned modifier, unsigned code, usec_t gap_ms)
{
	pass(typist, gap_ms * USEC_PER_MSEC);
	if (modifier)
		send_key(typist, modifier, true);
	send_key(typist, code, true);
	send_key(typist, code, false);
	if (modifier)
		send_key(typist, modifier, false);
}

#define TYPE(typist, gap_ms, ...) type(typist, gap_ms, (const unsigned[]){ __VA_ARGS__, 0 })

static void type(struct typist *typist, usec_t gap_ms, const unsigned *codes)
{
	for (; *codes; codes++)
		press(typist, 0, *codes, gap_ms);
}

static void assert_outcome(struct typist *typist, const char *scans, int moves)
{
	pass(typist, 31 * USEC_PER_MSEC);
	assert_string_equal(typist->scans, scans);
	assert_int_equal(typist->moves, moves);
	assert_int_equal(typist->received, typist->sent);
	assert_true(scanner_deadline(&typist->scanner) == USEC_NEVER);
}

static void a_scan_moves_nothing_even_with_its_first_characters(void **state)
{
	for (usec_t gap = 0; gap <= 30; gap++) {
		TYPIST(typist);

		press(&typist, KEY_LEFTSHIFT, KEY_D, gap);
		TYPE(&typist, gap, KEY_MINUS, KEY_W, KEY_EQUAL, KEY_ENTER);
		assert_string_equal(typist.scans, "D-w=|");
		assert_outcome(&typist, "D-w=|", 0);
	}
}

static void a_scan_without_enter_ends_with_a_pause(void **state)
{
	TYPIST(typist);

	TYPE(&typist, 5, KEY_1, KEY_2, KEY_3, KEY_4);
	pass(&typist, 30 * USEC_PER_MSEC);
	assert_string_equal(typist.scans, "");
	assert_outcome(&typist, "1234|", 0);
}

static void scans_that_follow_each_other_stay_apart(void **state)
{
	TYPIST(typist);

	TYPE(&typist, 2, KEY_A, KEY_B, KEY_C, KEY_D, KEY_TAB, KEY_KP1, KEY_KPMINUS, KEY_KP0,
	     KEY_KPDOT, KEY_KPENTER);
	assert_outcome(&typist, "abcd|1-0.|", 0);
}

static void nothing_moves_until_the_reader_pauses(void **state)
{
	TYPIST(typist);

	TYPE(&typist, 2, KEY_1, KEY_2, KEY_3, KEY_4, KEY_ENTER, KEY_DOWN);
	assert_outcome(&typist, "1234|", 0);
	TYPE(&typist, 2, KEY_1, KEY_2, KEY_3, KEY_4, KEY_TAB, KEY_D, KEY_1, KEY_ENTER, KEY_ENTER);
	assert_outcome(&typist, "1234|1234|d1|", 0);
	TYPE(&typist, 2, KEY_D, KEY_TAB, KEY_1, KEY_2, KEY_3, KEY_ENTER);
	assert_outcome(&typist, "1234|1234|d1|d|123|", 0);
}

static void three_characters_or_slower_ones_are_a_persons(void **state)
{
	TYPIST(typist);

	TYPE(&typist, 5, KEY_W, KEY_A, KEY_MINUS, KEY_ENTER);
	assert_outcome(&typist, "", 3);
	TYPE(&typist, 31, KEY_W, KEY_A, KEY_S, KEY_D, KEY_W);
	assert_outcome(&typist, "", 8);
}

static void a_persons_letter_waits_30_ms_and_keeps_its_time(void **state)
{
	TYPIST(typist);

	send_key(&typist, KEY_D, true);
	pass(&typist, 30 * USEC_PER_MSEC);
	assert_int_equal(typist.received, 0);
	pass(&typist, 1);
	assert_int_equal(typist.moves, 1);
	assert_int_equal(typist.last.time, USEC_PER_SEC);
	send_key(&typist, KEY_D, false);
	assert_int_equal(typist.received, 2);
}

static void arrows_and_letters_that_move_nothing_do_not_wait(void **state)
{
	TYPIST(typist);

	TYPE(&typist, 1, KEY_X, KEY_LEFT, KEY_UP, KEY_LEFT, KEY_UP, KEY_Q);
	assert_int_equal(typist.received, typist.sent);
	TYPE(&typist, 1, KEY_D, KEY_LEFT);
	assert_int_equal(typist.moves, 6);
}

static void an_arrow_that_a_reader_adds_moves_nothing(void **state)
{
	TYPIST(typist);

	TYPE(&typist, 5, KEY_1, KEY_2, KEY_3, KEY_4, KEY_DOWN);
	assert_outcome(&typist, "1234|", 0);
	TYPE(&typist, 0, KEY_DOWN);
	assert_int_equal(typist.moves, 1);
}

static void keys_that_are_read_late_mean_the_same(void **state)
{
	TYPIST(typist);

	TYPE(&typist, 0, KEY_D);
	typist.now += USEC_PER_SEC;
	TYPE(&typist, 0, KEY_A, KEY_A, KEY_A, KEY_A);
	typist.now += USEC_PER_SEC;
	TYPE(&typist, 0, KEY_D);
	assert_outcome(&typist, "aaaa|", 2);
}

static void every_printable_character_is_typed_as_in_the_us(void **state)
{
	TYPIST(typist);

	for (unsigned code = KEY_1; code <= KEY_SPACE; code++) {
		if (key_character(code, false) >= ' ') {
			press(&typist, 0, code, 1);
			press(&typist, KEY_RIGHTSHIFT, code, 1);
		}
	}
	press(&typist, KEY_LEFTCTRL, KEY_RIGHTBRACE, 1);
	assert_outcome(
		&typist,
		"1!2@3#4$5%6^7&8*9(0)-_=+qQwWeErRtTyYuUiIoOpP[{]}aAsSdDfFgGhHjJkKlL;:'\"`~\\|"
		"zZxXcCvVbBnNmM,<.>/?**  \x1d|",
		0);
}

static void an_endless_scan_comes_in_pieces(void **state)
{
	TYPIST(typist);

	for (int i = 0; i < MAX_SCAN_LENGTH + 2; i++)
		TYPE(&typist, 1, KEY_A);
	TYPE(&typist, 1, KEY_ENTER);
	assert_string_equal(typist.scans + MAX_SCAN_LENGTH, "|aa|");
	assert_int_equal(typist.moves, 0);
}

static void no_key_is_lost_when_too_many_are_held_back(void **state)
{
	TYPIST(typist);

	TYPE(&typist, 0, KEY_D);
	for (int i = 0; i < MAX_DELAYED_KEYS; i++)
		TYPE(&typist, 0, KEY_LEFTSHIFT);
	assert_outcome(&typist, "", 1);
}

static void a_scan_that_lost_keys_is_not_reported_and_moves_nothing(void **state)
{
	TYPIST(typist);

	TYPE(&typist, 2, KEY_D, KEY_1);
	typist.now += 100 * USEC_PER_MSEC;
	scanner_lose_track(&typist.scanner, typist.now);
	TYPE(&typist, 2, KEY_MINUS, KEY_2, KEY_3, KEY_4, KEY_ENTER, KEY_5, KEY_6, KEY_7, KEY_8);
	assert_outcome(&typist, "5678|", 0);
	scanner_lose_track(&typist.scanner, typist.now);
	TYPE(&typist, 31, KEY_D);
	assert_outcome(&typist, "5678|", 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_scan_moves_nothing_even_with_its_first_characters),
		cmocka_unit_test(a_scan_without_enter_ends_with_a_pause),
		cmocka_unit_test(scans_that_follow_each_other_stay_apart),
		cmocka_unit_test(nothing_moves_until_the_reader_pauses),
		cmocka_unit_test(three_characters_or_slower_ones_are_a_persons),
		cmocka_unit_test(a_persons_letter_waits_30_ms_and_keeps_its_time),
		cmocka_unit_test(arrows_and_letters_that_move_nothing_do_not_wait),
		cmocka_unit_test(an_arrow_that_a_reader_adds_moves_nothing),
		cmocka_unit_test(keys_that_are_read_late_mean_the_same),
		cmocka_unit_test(every_printable_character_is_typed_as_in_the_us),
		cmocka_unit_test(an_endless_scan_comes_in_pieces),
		cmocka_unit_test(no_key_is_lost_when_too_many_are_held_back),
		cmocka_unit_test(a_scan_that_lost_keys_is_not_reported_and_moves_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
