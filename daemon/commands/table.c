
#include "app/events.h"
#include "app/to_json.h"
#include "base/resource_probe.h"
#include "commands/batch_cost.h"
#include "commands/handlers.h"
#include "commands/prepare.h"

/*
 * A batch lets a frame through when its slow members, but for the slowest, have taken this long.
 * batch_cost.c cannot foresee them all, and the screen must go on even if it shows half a batch.
 */
#define SLOW_MEMBER (USEC_PER_MSEC / 4)
#define LONGEST_DELAY (140 * USEC_PER_MSEC)

enum {
	NEEDS_MAP = 1 << 0,
	KEEPS_MEMORY = 1 << 1, /* so that enough such requests would use it all */
	PAUSES = 1 << 2,       /* a frame may come after it, even in a batch */
	LOADS = 1 << 3,	       /* its map is made before any member of the message runs */
	READS = 1 << 4,	       /* and changes nothing */
};

static const struct handler {
	command_handler *run;
	unsigned flags;
	command_preparer *prepare; /* or NULL */
} handlers[COMMAND_COUNT] = {
	[COMMAND_STATUS] = { handle_status, READS, NULL },
	[COMMAND_LOAD] = { handle_load, LOADS, prepare_load },
	[COMMAND_DEMO] = { handle_load, LOADS, prepare_load },
	[COMMAND_RELOAD] = { handle_reload, PAUSES, NULL },
	[COMMAND_NEW] = { handle_load, LOADS, prepare_load },
	[COMMAND_SET_TILES] = { handle_set_tiles, NEEDS_MAP | KEEPS_MEMORY, NULL },
	[COMMAND_SCROLL] = { handle_scroll, NEEDS_MAP, NULL },
	[COMMAND_SCROLL_TO] = { handle_scroll_to, NEEDS_MAP, NULL },
	[COMMAND_CENTER] = { handle_center, NEEDS_MAP, NULL },
	[COMMAND_ZOOM] = { handle_zoom, NEEDS_MAP, NULL },
	[COMMAND_FIT] = { handle_fit, NEEDS_MAP, NULL },
	[COMMAND_PICK] = { handle_pick, READS, NULL },
	[COMMAND_LOCATE] = { handle_locate, NEEDS_MAP | READS, NULL },
	[COMMAND_FLOOR] = { handle_floor, NEEDS_MAP, prepare_floor },
	[COMMAND_LAYER] = { handle_layer, NEEDS_MAP, NULL },
	[COMMAND_OBJECTS] = { handle_objects, NEEDS_MAP | READS, NULL },
	[COMMAND_MARKER] = { handle_marker, NEEDS_MAP | KEEPS_MEMORY, prepare_marker },
	[COMMAND_LINE] = { handle_line, NEEDS_MAP | KEEPS_MEMORY, prepare_line },
	[COMMAND_AREA] = { handle_line, NEEDS_MAP | KEEPS_MEMORY, prepare_line },
	[COMMAND_OVERLAY] = { handle_overlay, NEEDS_MAP | KEEPS_MEMORY, prepare_overlay },
	[COMMAND_LABELS] = { handle_labels, NEEDS_MAP | KEEPS_MEMORY, prepare_labels },
	[COMMAND_PANEL] = { handle_control, KEEPS_MEMORY, prepare_control },
	[COMMAND_LIST] = { handle_control, KEEPS_MEMORY, prepare_control },
	[COMMAND_KEYBOARD] = { handle_control, KEEPS_MEMORY, prepare_control },
	[COMMAND_REMOVE] = { handle_remove, 0, prepare_remove },
	[COMMAND_ITEMS] = { handle_items, READS, NULL },
	[COMMAND_ROUTE] = { handle_route, NEEDS_MAP | KEEPS_MEMORY | PAUSES, NULL },
	[COMMAND_WALK] = { handle_walk, NEEDS_MAP | KEEPS_MEMORY | PAUSES, NULL },
	[COMMAND_BLOCK] = { handle_block, NEEDS_MAP | KEEPS_MEMORY, NULL },
	[COMMAND_FOLLOW] = { handle_follow, 0, NULL },
	[COMMAND_STEER] = { handle_steer, 0, NULL },
	[COMMAND_WAIT] = { handle_wait, PAUSES | READS, NULL },
	[COMMAND_SCREENSHOT] = { handle_screenshot, PAUSES | READS, NULL },
	[COMMAND_REDRAW] = { handle_redraw, 0, NULL },
	[COMMAND_BLANK] = { handle_blank, 0, NULL },
	[COMMAND_STATS] = { handle_stats, 0, NULL },
	[COMMAND_SET] = { handle_set, 0, prepare_set },
	[COMMAND_SUBSCRIBE] = { handle_subscribe, 0, NULL },
	[COMMAND_TOUCH] = { handle_touch, 0, NULL },
	[COMMAND_KEY] = { handle_key, 0, NULL },
	[COMMAND_DUMP] = { handle_dump, PAUSES | READS, NULL },
	[COMMAND_FORGET] = { handle_forget, PAUSES, NULL },
	[COMMAND_CALIBRATE] = { handle_calibrate, PAUSES, NULL },
};

static const struct handler *handler_of(const struct call *call)
{
	static const struct handler none;

	return call->is_valid ? &handlers[call->command - commands] : &none;
}

static bool admit(struct session *session, struct error *error)
{
	const struct message *message = session->message;
	size_t end = message->count;

	while (end > 0 && (!message->calls[end - 1].is_valid ||
			   handler_of(&message->calls[end - 1])->flags & READS))
		end--;
	session->changes_end = end;
	session->delay = session->longest_delay = 0;
	return batch_cost_check(message, end, error);
}

static bool must_pause(struct session *session)
{
	if (session->next < session->changes_end
		    ? session->delay - session->longest_delay < LONGEST_DELAY
		    : session->delay < BATCH_READING_TIME)
		return false;
	session->delay = session->longest_delay = 0;
	return true;
}

/* Without memory for a preparation, the handlers make what they need, or fail. */
static size_t prepare(struct session *session)
{
	struct message *message = session->message;
	size_t end = session->next;
	bool has_work = false;

	for (size_t i = 0; session->next == 0 && !session->preparation && i < message->count; i++) {
		if (handler_of(&message->calls[i])->flags & LOADS && preparation_open(session))
			session->preparation->load = start_load(&message->calls[i]);
	}
	do
		has_work |= handler_of(&message->calls[end])->prepare != NULL;
	while (!(handler_of(&message->calls[end++])->flags & PAUSES) && end < message->count);
	if (!session->preparation && (!has_work || !preparation_open(session)))
		return end;

	preparation_begin_round(session->preparation);
	for (struct call *call = &message->calls[session->next]; call < &message->calls[end];
	     call++) {
		if (handler_of(call)->prepare)
			handler_of(call)->prepare(call);
	}
	return preparation_end_round(session->preparation) ? end : session->next;
}

static bool run_handler(struct call *call, struct error *error)
{
	const struct handler *handler = handler_of(call);
	struct preparation *preparation = call->session->preparation;

	if (handler->flags & PAUSES && preparation)
		preparation_release_items(preparation);
	if (handler->flags & NEEDS_MAP && !call->app->scene->map)
		return fail(error, ERROR_NOT_NOW, "no map is loaded");
	if (handler->flags & KEEPS_MEMORY && !probe_heap(error))
		return false;
	if (handler->run(call, error))
		return true;
	lines_clear(&call->session->result_text);
	return error->code == ERROR_LIMIT && preparation && preparation_give_way(preparation) &&
	       handler->run(call, error);
}

static bool run(struct call *call, struct error *error)
{
	struct session *session = call->session;

	if (!session_is_batch(session))
		return run_handler(call, error);

	usec_t start = clock_thread_time();
	bool ok = run_handler(call, error);
	usec_t time = clock_thread_time() - start;

	if (time >= SLOW_MEMBER || session->next > session->changes_end) {
		session->delay += time;
		session->longest_delay = MAX(session->longest_delay, time);
	}
	return ok;
}

static json_t *describe_camera_now(const struct app *app)
{
	return describe_camera(app->scene, app->scene->camera.pose);
}

struct service commands_service(struct app *app)
{
	return (struct service){
		.app = app,
		.jobs = app->jobs,
		.admit = admit,
		.prepare = prepare,
		.run = run,
		.must_pause = must_pause,
		.release = preparation_destroy,
		.subscriptions_changed = events_review_subscribers,
		.describe_camera = describe_camera_now,
	};
}
