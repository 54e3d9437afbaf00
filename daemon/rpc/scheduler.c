#include "rpc/scheduler.h"

/* Enough for a few requests. It is all that a flood gains by being new. */
#define MODEST_TURN_LENGTH (TURN_LENGTH / 5)
/* Enough for all who asked during one long frame to be answered before the next. */
#define MODEST_SHARE (4 * TURN_LENGTH)

static bool is_empty(const struct rota *rota)
{
	return TAILQ_EMPTY(&rota->modest) && TAILQ_EMPTY(&rota->greedy);
}

/* An alarm takes its place among the descriptors that are ready. An errand would starve them. */
static void call_next(struct rota *rota)
{
	if (!is_empty(rota) && sd_event_source_get_enabled(rota->alarm, NULL) <= 0)
		alarm_set(rota->alarm, clock_now());
}

static void serve(struct rota_queue *queue, usec_t share, usec_t turn_length)
{
	usec_t end = clock_now() + share;

	while (!TAILQ_EMPTY(queue) && clock_now() < end) {
		struct rota_member *member = TAILQ_FIRST(queue);

		rota_leave(member);
		member->take_turn(member->data, turn_length);
	}
}

void rota_serve_modest(struct rota *rota)
{
	serve(&rota->modest, MODEST_SHARE, MODEST_TURN_LENGTH);
}

static int on_alarm(sd_event_source *source, usec_t time, void *data)
{
	struct rota *rota = data;

	rota_serve_modest(rota);
	serve(&rota->greedy, TURN_LENGTH, TURN_LENGTH);
	call_next(rota);
	return 0;
}

bool rota_init(struct rota *rota, sd_event *loop, struct error *error)
{
	TAILQ_INIT(&rota->modest);
	TAILQ_INIT(&rota->greedy);
	rota->alarm = alarm_create(loop, on_alarm, rota, error);
	return rota->alarm != NULL;
}

void rota_clear(struct rota *rota)
{
	sd_event_source_disable_unref(rota->alarm);
}

void rota_join(struct rota *rota, struct rota_member *member)
{
	if (member->queue)
		return;
	member->queue = member->is_greedy ? &rota->greedy : &rota->modest;
	TAILQ_INSERT_TAIL(member->queue, member, link);
	call_next(rota);
}

void rota_leave(struct rota_member *member)
{
	if (member->queue)
		TAILQ_REMOVE(member->queue, member, link);
	member->queue = NULL;
}

void rota_end_turn(struct rota *rota, struct rota_member *member, usec_t worked, bool has_more)
{
	rota_leave(member);
	member->usual_work = (3 * member->usual_work + worked) / 4;
	/* A turn can also end because the daemon itself was kept from running. */
	member->is_greedy =
		(has_more && worked > MODEST_TURN_LENGTH / 2) || member->usual_work > TURN_LENGTH;
	rota->last = member;
}

bool rota_is_alone(const struct rota *rota, const struct rota_member *member)
{
	return rota->last == member && is_empty(rota);
}
