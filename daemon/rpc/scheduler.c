#include "rpc/scheduler.h"

/* Enough for a few requests. A client that floods gets only one such turn. */
#define INTERACTIVE_TURN_LENGTH (TURN_LENGTH / 5)
/* Enough for all who asked during one long frame to be answered before the next. */
#define INTERACTIVE_SHARE (4 * TURN_LENGTH)

static bool is_empty(const struct scheduler *scheduler)
{
	return TAILQ_EMPTY(&scheduler->interactive) && TAILQ_EMPTY(&scheduler->backlogged);
}

/* A timer takes turns with the descriptors that are ready. A deferred call would starve them. */
static void call_next(struct scheduler *scheduler)
{
	if (!is_empty(scheduler) && sd_event_source_get_enabled(scheduler->timer, NULL) <= 0)
		timer_set(scheduler->timer, clock_now());
}

static void serve(struct scheduler_queue *queue, usec_t share, usec_t turn_length)
{
	usec_t end = clock_now() + share;

	while (!TAILQ_EMPTY(queue) && clock_now() < end) {
		struct scheduler_client *client = TAILQ_FIRST(queue);

		scheduler_leave(client);
		client->take_turn(client->data, turn_length);
	}
}

void scheduler_serve_interactive(struct scheduler *scheduler)
{
	serve(&scheduler->interactive, INTERACTIVE_SHARE, INTERACTIVE_TURN_LENGTH);
}

static int on_timer(sd_event_source *source, usec_t time, void *data)
{
	struct scheduler *scheduler = data;

	scheduler_serve_interactive(scheduler);
	serve(&scheduler->backlogged, TURN_LENGTH, TURN_LENGTH);
	call_next(scheduler);
	return 0;
}

bool scheduler_init(struct scheduler *scheduler, sd_event *loop, struct error *error)
{
	TAILQ_INIT(&scheduler->interactive);
	TAILQ_INIT(&scheduler->backlogged);
	scheduler->timer = timer_add(loop, on_timer, scheduler, error);
	return scheduler->timer != NULL;
}

void scheduler_clear(struct scheduler *scheduler)
{
	sd_event_source_disable_unref(scheduler->timer);
}

void scheduler_join(struct scheduler *scheduler, struct scheduler_client *client)
{
	if (client->queue)
		return;
	client->queue = client->is_backlogged ? &scheduler->backlogged : &scheduler->interactive;
	TAILQ_INSERT_TAIL(client->queue, client, link);
	call_next(scheduler);
}

void scheduler_leave(struct scheduler_client *client)
{
	if (client->queue)
		TAILQ_REMOVE(client->queue, client, link);
	client->queue = NULL;
}

void scheduler_end_turn(struct scheduler *scheduler, struct scheduler_client *client, usec_t worked,
			bool has_more)
{
	scheduler_leave(client);
	client->usual_work = (3 * client->usual_work + worked) / 4;
	/* A turn can also end because the daemon itself was kept from running. */
	client->is_backlogged = (has_more && worked > INTERACTIVE_TURN_LENGTH / 2) ||
				client->usual_work > TURN_LENGTH;
	scheduler->last = client;
}

bool scheduler_is_alone(const struct scheduler *scheduler, const struct scheduler_client *client)
{
	return scheduler->last == client && is_empty(scheduler);
}
