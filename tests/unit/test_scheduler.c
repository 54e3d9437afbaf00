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
	struct fixture *fixture;
	bool has_backlog, asks_again;
	usec_t cost;
	int turns, last_place;
};

struct fixture {
	sd_event *loop;
	struct scheduler scheduler;
	struct client flooders[FLOODERS], other;
	int turns;
};

static void take_turn(void *data, usec_t length)
{
	struct client *client = data;
	struct scheduler *scheduler = &client->fixture->scheduler;

	client->turns++;
	client->last_place = client->fixture->turns++;
	scheduler_end_turn(scheduler, &client->member, client->cost, client->has_backlog);
	if (client->has_backlog || client->asks_again)
		scheduler_join(scheduler, &client->member);
}

static void add_client(struct fixture *fixture, struct client *client, usec_t cost)
{
	*client = (struct client){ { .take_turn = take_turn, .data = client },
				   fixture,
				   .cost = cost };
}

static void run_until_served(struct client *client)
{
	int turns = client->turns;

	scheduler_join(&client->fixture->scheduler, &client->member);
	for (int round = 0; client->turns == turns; round++) {
		assert_in_range(round, 0, 1000);
		assert_true(sd_event_run(client->fixture->loop, USEC_NEVER) > 0);
	}
}

/* How many turns of others it waits for. */
static int ask(struct client *client)
{
	int before = client->fixture->turns;

	run_until_served(client);
	return client->last_place - before;
}

static int open_office(void **state)
{
	struct fixture *fixture = *state = test_calloc(1, sizeof(*fixture));

	assert_true(sd_event_new(&fixture->loop) >= 0);
	assert_true(scheduler_init(&fixture->scheduler, fixture->loop, &(struct error){ 0 }));
	for (int i = 0; i < FLOODERS; i++) {
		add_client(fixture, &fixture->flooders[i], TURN_LENGTH);
		fixture->flooders[i].has_backlog = true;
		run_until_served(&fixture->flooders[i]);
	}
	return 0;
}

static int close_office(void **state)
{
	struct fixture *fixture = *state;

	scheduler_clear(&fixture->scheduler);
	sd_event_unref(fixture->loop);
	test_free(fixture);
	return 0;
}

static void a_small_request_goes_before_every_backlog(void **state)
{
	struct fixture *fixture = *state;

	add_client(fixture, &fixture->other, 50);
	for (int i = 0; i < 5; i++)
		assert_int_equal(ask(&fixture->other), 0);
}

static void a_client_whose_requests_overrun_queues_with_the_backlogs(void **state)
{
	struct fixture *fixture = *state;

	add_client(fixture, &fixture->other, 10 * TURN_LENGTH);
	assert_int_equal(ask(&fixture->other), 0);
	assert_int_equal(ask(&fixture->other), FLOODERS);
}

static void endless_small_requests_starve_no_backlog(void **state)
{
	struct fixture *fixture = *state;

	add_client(fixture, &fixture->other, 50);
	fixture->other.asks_again = true;
	run_until_served(&fixture->other);
	for (int i = 0; i < FLOODERS; i += 13)
		run_until_served(&fixture->flooders[i]);
}

static void those_who_have_just_asked_can_be_served_ahead_of_the_loop(void **state)
{
	struct fixture *fixture = *state;
	int before = fixture->turns;

	add_client(fixture, &fixture->other, 50);
	scheduler_join(&fixture->scheduler, &fixture->other.member);
	scheduler_serve_interactive(&fixture->scheduler);
	assert_int_equal(fixture->other.turns, 1);
	assert_int_equal(fixture->turns, before + 1);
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
