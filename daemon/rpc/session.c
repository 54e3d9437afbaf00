#include "rpc/session.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/json_guard.h"

/* A batch's reply is held until it is whole. */
#define MAX_BATCH_REPLY_MIB 64
/* Parsing a line of this many bytes takes about a millisecond, so a longer one gets a job. */
#define LONG_LINE ((size_t)32 * 1024)

struct parse_job {
	struct job job;
	struct session *session;
	struct message *message;
	struct error error;
	size_t length;
	char line[];
};

/* A result that there is no room for makes way for an error. */
static bool add_reply(struct lines *lines, const struct reply *reply)
{
	static const struct error no_room = { ERROR_LIMIT, "out of memory" };

	return wire_add_reply(lines, reply) ||
	       wire_add_reply(lines, &(struct reply){ .id = reply->id, .error = &no_room });
}

static void write_reply(struct session *session, const struct reply *reply)
{
	struct lines *lines = session_is_batch(session) ? &session->batch_reply : session->out;
	bool ok = true;

	if (!reply->id)
		return;
	if (session_is_batch(session))
		ok = lines_add(lines, lines_size(lines) ? "," : "[", 1);
	ok = ok && add_reply(lines, reply) &&
	     (session_is_batch(session) || lines_add(lines, "\n", 1));
	session->broken |= !ok;
}

void session_refuse(struct session *session, const struct error *error)
{
	write_reply(session, &(struct reply){ .id = json_null(), .error = error });
}

static void answer(struct call *call, const struct error *error)
{
	write_reply(call->session,
		    &(struct reply){ call->id, error, call->result, call->result_text });
	json_decref(call->result);
	free(call->result_text);
}

void session_resume(struct session *session)
{
	session->wait = (struct session_wait){ 0 };
	session->resumed(session);
}

void call_finish(struct call *call, const struct error *error)
{
	answer(call, error);
	session_resume(call->session);
}

static bool reserve(struct session *session, size_t size)
{
	struct lines *batch = &session->batch_reply;

	return (!session_is_batch(session) || lines_reserve(batch, size)) &&
	       lines_reserve(session->out, lines_size(batch) + size);
}

bool call_reply_ahead(struct call *call, json_t *result, struct error *error)
{
	const size_t envelopes = 1024;
	char *text = result ? json_guard_dump(result, WIRE_JSON_FLAGS) : NULL;

	json_decref(result);
	/* Twice, since the client may get the map event first. */
	if (!text || !reserve(call->session, 2 * strlen(text) + envelopes)) {
		free(text);
		return fail_memory(error);
	}
	call->result_text = text;
	return true;
}

static void run_next(struct session *session)
{
	size_t index = session->next++;
	struct call *call = &session->message->calls[index];
	struct error error;
	bool ok = false;

	if (!call->is_valid)
		message_explain(session->message, index, &error);
	else if (lines_size(&session->batch_reply) > (size_t)MAX_BATCH_REPLY_MIB << 20)
		error_set(&error, ERROR_LIMIT, "the batch's reply is longer than %d MiB",
			  MAX_BATCH_REPLY_MIB);
	else
		ok = session->service->run(call, &error);
	if (!session_is_waiting(session))
		answer(call, ok ? NULL : &error);
}

static void end_message(struct session *session)
{
	struct lines *batch = &session->batch_reply;

	if (lines_size(batch) > 0)
		session->broken |= !lines_add(batch, "]\n", 2) ||
				   !lines_add(session->out, batch->bytes, lines_size(batch));
	session_clear(session);
}

void session_continue(struct session *session)
{
	if (session->wait.proceed)
		session->wait.proceed(session->wait.data);
	while (!session_is_waiting(session) && session->next < session->message->count) {
		if (session->next == session->prepared)
			session->prepared = session->service->prepare(session);
		else
			run_next(session);
	}
	if (!session_is_waiting(session))
		end_message(session);
}

/* Takes over the message, or without one answers with the error. */
static void take_message(struct session *session, struct message *message,
			 const struct error *error)
{
	session->message = message;
	if (!message)
		session_refuse(session, error);
	for (size_t i = 0; message && i < message->count; i++) {
		message->calls[i].app = session->service->app;
		message->calls[i].session = session;
	}
}

static void run_parse(struct job *job)
{
	struct parse_job *parse = (struct parse_job *)job;

	parse->message = message_parse(parse->line, parse->length, &parse->error);
}

static void end_parse(struct job *job)
{
	struct parse_job *parse = (struct parse_job *)job;

	if (job->cancelled) {
		message_destroy(parse->message);
	} else {
		take_message(parse->session, parse->message, &parse->error);
		session_resume(parse->session);
	}
	free(parse);
}

void session_start(struct session *session, const char *line, size_t length)
{
	struct service *service = session->service;
	struct parse_job *parse = length > LONG_LINE ? malloc(sizeof(*parse) + length) : NULL;
	struct error error;

	if (parse) {
		*parse = (struct parse_job){ { run_parse, end_parse, JOB_FOR_REQUEST,
					       .series = &service->long_lines },
					     session,
					     .length = length };
		memcpy(parse->line, line, length);
		session_wait(session, parse, job_cancel);
		jobs_submit(service->jobs, &parse->job);
		return;
	}
	take_message(session, message_parse(line, length, &error), &error);
	if (session->message)
		session_continue(session);
}

bool session_can_be_dropped(const struct session *session)
{
	return session_is_waiting(session) && session->message &&
	       session->next == session->message->count;
}

void session_clear(struct session *session)
{
	struct service *service = session->service;

	if (session->wait.abandon)
		session->wait.abandon(session->wait.data);
	if (session->preparation)
		service->release(session->preparation);
	if (session->message && session->message->length > LONG_LINE)
		jobs_dispose(service->jobs, &service->long_lines, message_destroy,
			     session->message);
	else
		message_destroy(session->message);
	session->wait = (struct session_wait){ 0 };
	session->message = NULL;
	session->preparation = NULL;
	session->next = session->prepared = 0;
	lines_clear(&session->batch_reply);
}
