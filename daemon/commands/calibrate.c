/* `calibrate`. */
#include <stdlib.h>

#include "base/timer.h"
#include "commands/handlers.h"

struct calibration_call {
	struct call *call;
	sd_event_source *end;
	bool is_measured;
	struct calibration_result result;
};

static void destroy(void *data)
{
	struct calibration_call *pending = data;

	input_stop_calibrating(pending->call->app->input);
	sd_event_source_disable_unref(pending->end);
	free(pending);
}

/* The reply is left to the timer, because the last touch may be another client's request. */
static void on_measured(void *data, struct calibration_result result)
{
	struct calibration_call *pending = data;

	pending->is_measured = true;
	pending->result = result;
	timer_set(pending->end, clock_now());
}

static bool reply(const struct calibration_call *pending, struct error *error)
{
	const struct calibration *matrix = &pending->result.matrix;

	if (!pending->is_measured)
		return fail(error, ERROR_NOT_NOW,
			    "the five targets were not hit within %g s; nothing has changed",
			    call_number(pending->call, "max") / 1000);

	json_t *result =
		json_pack("{s[oooooo]}", "matrix", wire_number(matrix->a), wire_number(matrix->b),
			  wire_number(matrix->c), wire_number(matrix->d), wire_number(matrix->e),
			  wire_number(matrix->f));

	if (!call_reply_ahead(pending->call, result, error))
		return false;
	if (pending->result.of_device)
		input_set_calibration(pending->call->app->input, matrix);
	return true;
}

static int on_end(sd_event_source *source, usec_t time, void *data)
{
	struct calibration_call *pending = data;
	struct call *call = pending->call;
	struct error error;
	bool ok = reply(pending, &error);

	destroy(pending);
	call_finish(call, ok ? NULL : &error);
	return 0;
}

bool handle_calibrate(struct call *call, struct error *error)
{
	struct calibration_call *pending = calloc(1, sizeof(*pending));

	if (!pending)
		return fail_memory(error);
	pending->call = call;
	pending->end = timer_add(call->app->loop, on_end, pending, error);
	if (!pending->end ||
	    !input_start_calibrating(call->app->input,
				     (struct calibration_listener){ on_measured, pending },
				     error)) {
		sd_event_source_disable_unref(pending->end);
		free(pending);
		return false;
	}
	timer_set(pending->end, clock_now() + call_duration(call, "max"));
	session_wait(call->session, pending, destroy);
	return true;
}
