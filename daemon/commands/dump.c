/* `dump` and `forget`. */
#include "kiosk/dump.h"

#include <stdlib.h>
#include <string.h>

#include "commands/handlers.h"

struct dump_call {
	struct job job;
	struct call *call;
	struct request_writer writer;
};

/* The lines become the members of a list. */
static void run(struct job *job)
{
	struct request_writer *writer = &((struct dump_call *)job)->writer;
	size_t size = writer_finish(writer) ? lines_size(&writer->text) : 0;

	for (size_t i = 0; i < size; i++) {
		if (writer->text.bytes[i] == '\n')
			writer->text.bytes[i] = i + 1 < size ? ',' : '\0';
	}
}

static void done(struct job *job)
{
	struct dump_call *own = (struct dump_call *)job;
	struct request_writer *writer = &own->writer;

	if (!job->cancelled) {
		const char *list = lines_size(&writer->text) ? writer->text.bytes : "";
		bool ok = !writer->has_failed &&
			  call_reply_text(own->call, "{\"requests\":[", &writer->error) &&
			  call_reply_text(own->call, list, &writer->error) &&
			  call_reply_text(own->call, "]}", &writer->error);

		call_finish(own->call, ok ? NULL : &writer->error);
	}
	writer_clear(writer);
	free(own);
}

bool handle_dump(struct call *call, struct error *error)
{
	struct dump_call *own = malloc(sizeof(*own));

	if (!own)
		return fail_memory(error);
	*own = (struct dump_call){ { run, done, .priority = JOB_FOR_REQUEST }, .call = call };
	writer_init(&own->writer, call->app->budget);
	dump_scene(call->app, &own->writer);
	session_wait(call->session, own, job_cancel);
	jobs_submit(call->app->jobs, &own->job);
	return true;
}

static void stop_waiting(void *write)
{
	((struct state_write *)write)->call = NULL;
}

bool handle_forget(struct call *call, struct error *error)
{
	if (!call->app->state)
		return fail(error, ERROR_NOT_NOW,
			    "nothing is stored, as the daemon has no --state");

	struct state_write *write = call_reply_text(call, "{}", error)
					    ? state_forget(call->app->state, call, error)
					    : NULL;

	if (write)
		session_wait(call->session, write, stop_waiting);
	return write != NULL;
}
