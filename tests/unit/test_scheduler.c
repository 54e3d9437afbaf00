#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the daemon has its own */

#include "rpc/scheduler.h"

#define FLOODERS 40

struct client {
	struct scheduler_client member;
	struct office *office;
	bool has_backlog, asks_again;
	usec_t cost;
	int turns, last_place;
};

struct office {
	sd_event *loop;
	struct scheduler scheduler;
	struct client flooders[FLOODERS], other;
	int turns;
};

static void take_turn(void *data, usec_t length)
{
	struct client *client = data;
	struct scheduler *scheduler = &client->office->scheduler;

	client->turns++;
	client->last_place = client->office->turns++;
	scheduler_end_turn(scheduler, &client->member, client->cost, client->has_backlog);
	if (client->has_backlog || client->asks_again)
		scheduler_join(scheduler, &client->member);
}

static void enrol(struct office *office, struct client *client, usec_t cost)
{
	*client =
		(struct client){ { .take_turn = take_turn, .data = client }, office, .cost = cost };
}

static void run_until_served(struct client *client)
{
	int turns = client->turns;

	scheduler_join(&client->office->scheduler, &client->member);
	for (int round = 0; client->turns == turns; round++) {
		assert_in_range(round, 0, 1000);
		assert_true(sd_event_run(client->office->loop, USEC_NEVER) > 0);
	}
}

/* How many turns of others it waits for. */
static int ask(struct client *client)
{
	int before = client->office->turns;

	run_until_served(client);
	return client->last_place - before;
}

static int open_office(void **state)
{
	struct office *office = *state = test_calloc(1, sizeof(*office));

	assert_true(sd_event_new(&office->loop) >= 0);
	assert_true(scheduler_init(&office->scheduler, office->loop, &(struct error){ 0 }));
	for (int i = 0; i < FLOODERS; i++) {
		enrol(office, &office->flooders[i], TURN_LENGTH);
		office->flooders[i].has_backlog = true;
		run_until_served(&office->flooders[i]);
	}
	return 0;
}

static int close_office(void **state)
{
	struct office *office = *state;

	scheduler_clear(&office->scheduler);
	sd_event_unref(office->loop);
	test_free(office);
	return 0;
}

static void a_small_request_goes_before_every_backlog(void **state)
{
	struct office *office = *state;

	enrol(office, &office->other, 50);
	for (int i = 0; i < 5; i++)
		assert_int_equal(ask(&office->other), 0);
}

static void a_client_whose_requests_overrun_queues_with_the_backlogs(void **state)
{
	struct office *office = *state;

	enrol(office, &office->other, 10 * TURN_LENGTH);
	assert_int_equal(ask(&office->other), 0);
	assert_int_equal(ask(&office->other), FLOODERS);
}

static void endless_small_requests_starve_no_backlog(void **state)
{
	struct office *office = *state;

	enrol(office, &office->other, 50);
	office->other.asks_again = true;
	run_until_served(&office->other);
	for (int i = 0; i < FLOODERS; i += 13)
		run_until_served(&office->flooders[i]);
}

static void those_who_have_just_asked_can_be_served_ahead_of_the_loop(void **state)
{
	struct office *office = *state;
	int before = office->turns;

	enrol(office, &office->other, 50);
	scheduler_join(&office->scheduler, &office->other.member);
	scheduler_serve_interactive(&office->scheduler);
	assert_int_equal(office->other.turns, 1);
	assert_int_equal(office->turns, before + 1);
}

#define IN_OFFICE(test) cmocka_unit_test_setup_teardown(test, open_office, close_office)

int main(void)
{
	const struct CMUnitTest tests[] = {
		IN_OFFICE(a_small_request_goes_before_every_backlog),
		IN_OFFICE(a_client_whose_requests_overrun_queues_with_the_backlogs),
		IN_OFFICE(endless_small_requests_starve_no_backlog),
		IN_OFFICE(those_who_have_just_asked_can_be_served_ahead_of_the_loop),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
