/* `wait`. */
#include <stdlib.h>

#include "app/to_json.h"
#include "base/timer.h"
#include "commands/item.h"
#include "commands/table.h"

struct waiter {
	TAILQ_ENTRY(waiter) link;
	struct call *call;
	sd_event_source *deadline;
	unsigned interruptions;	    /* the camera's, when the wait began */
	uint64_t marker_generation; /* with `id`: which marker that was, or else 0 */
	unsigned marker_interruptions;
	/* Once the camera has come to rest: the scene as it was then, which must be shown. */
	bool rested;
	uint64_t serial;
};

/* NULL if it has gone, or none is waited for. */
static const struct item *marker_of(const struct waiter *waiter)
{
	const struct item *item =
		waiter->marker_generation ? call_item(waiter->call, ITEM_MARKER) : NULL;

	return item && item->generation == waiter->marker_generation ? item : NULL;
}

static bool was_cut_short(const struct waiter *waiter)
{
	const struct item *item = marker_of(waiter);

	if (waiter->rested)
		return false;
	if (waiter->marker_generation &&
	    (!item || item->marker.interruptions != waiter->marker_interruptions))
		return true;
	return waiter->interruptions != waiter->call->scene->camera.interruptions;
}

static bool is_done(struct waiter *waiter)
{
	const struct rooms *rooms = &waiter->call->control->rooms;
	const struct item *marker = marker_of(waiter);

	if (!waiter->rested && !camera_is_moving(&rooms->scene->camera) &&
	    !(marker && motion_moves(rooms->scene, marker))) {
		waiter->rested = true;
		waiter->serial = rooms->scene->serial;
	}
	return waiter->rested && renderer_has_shown(rooms->renderer, waiter->serial);
}

static bool reply(struct call *call, bool done, struct error *error)
{
	json_t *result = describe_camera(&call->scene->camera, call->scene->camera.pose);

	object_put(&result, "done", json_boolean(done));
	return call_reply(call, result, error);
}

static void destroy(void *data)
{
	struct waiter *waiter = data;

	TAILQ_REMOVE(&waiter->call->control->waiters, waiter, link);
	sd_event_source_disable_unref(waiter->deadline);
	free(waiter);
}

static void finish(struct waiter *waiter, bool done)
{
	struct call *call = waiter->call;
	struct error error;

	destroy(waiter);
	call_finish(call, reply(call, done, &error) ? NULL : &error);
}

static int on_deadline(sd_event_source *source, usec_t time, void *waiter)
{
	finish(waiter, false);
	return 0;
}

bool handle_wait(struct call *call, struct error *error)
{
	struct waiter now = { .call = call, .interruptions = call->scene->camera.interruptions };

	if (call_has(call, "id")) {
		const struct item *item = call_marker(call, error);

		if (!item)
			return false;
		now.marker_generation = item->generation;
		now.marker_interruptions = item->marker.interruptions;
	}
	if (is_done(&now))
		return reply(call, true, error);

	struct waiter *waiter = malloc(sizeof(*waiter));

	if (!waiter)
		return fail_memory(error);
	*waiter = now;
	TAILQ_INSERT_TAIL(&call->control->waiters, waiter, link);
	waiter->deadline = timer_add(call->control->rooms.loop, on_deadline, waiter, error);
	if (!waiter->deadline) {
		destroy(waiter);
		return false;
	}
	timer_set(waiter->deadline, clock_now() + call_duration(call, "max"));
	call_wait(call, waiter, destroy);
	return true;
}

struct session *waiters_check(struct control *control)
{
	struct session *oldest = NULL;
	struct waiter *next;

	for (struct waiter *waiter = TAILQ_FIRST(&control->waiters); waiter; waiter = next) {
		bool cut_short = was_cut_short(waiter);

		next = TAILQ_NEXT(waiter, link);
		if (!cut_short && !is_done(waiter))
			continue;
		if (!oldest)
			oldest = waiter->call->session;
		finish(waiter, !cut_short);
	}
	return oldest;
}
