/* `wait`. */
#include <stdlib.h>

#include "app/to_json.h"
#include "base/timer.h"
#include "commands/handlers.h"
#include "commands/item.h"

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
		waiter->marker_generation ? call_item(waiter->call, &marker_kind) : NULL;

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
	return waiter->interruptions != waiter->call->app->scene->camera.interruptions;
}

static bool is_done(struct waiter *waiter)
{
	const struct app *app = waiter->call->app;
	const struct item *marker = marker_of(waiter);

	if (!waiter->rested && !camera_is_moving(&app->scene->camera) &&
	    !(app->scene->controls & CONTROL_MOVING) &&
	    !(marker && motion_moves(app->scene, marker))) {
		scene_settle_labels(app->scene);
		waiter->rested = true;
		waiter->serial = app->scene->serial;
	}
	return waiter->rested && renderer_has_shown(app->renderer, waiter->serial);
}

static bool reply(struct call *call, bool done, struct error *error)
{
	json_t *result = describe_camera(call->app->scene, call->app->scene->camera.pose);

	object_put(&result, "done", json_boolean(done));
	return call_reply(call, result, error);
}

static void destroy(void *data)
{
	struct waiter *waiter = data;

	TAILQ_REMOVE(&waiter->call->app->waiters, waiter, link);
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
	struct waiter now = { .call = call,
			      .interruptions = call->app->scene->camera.interruptions };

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
	TAILQ_INSERT_TAIL(&call->app->waiters, waiter, link);
	waiter->deadline = timer_add(call->app->loop, on_deadline, waiter, error);
	if (!waiter->deadline) {
		destroy(waiter);
		return false;
	}
	timer_set(waiter->deadline, clock_now() + call_duration(call, "max"));
	session_wait(call->session, waiter, destroy);
	return true;
}

struct session *waiters_check(struct app *app)
{
	struct session *oldest = NULL;
	struct waiter *next;

	for (struct waiter *waiter = TAILQ_FIRST(&app->waiters); waiter; waiter = next) {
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
