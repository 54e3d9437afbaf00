#include "rpc/session.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/json_guard.h"

/* A batch's reply is held until it is whole. */
#define MAX_BATCH_REPLY_MIB 64
/* Enough for `no_room_for_reply`, less its id. */
#define SHORT_REPLY ((size_t)128)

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

const struct error no_room_for_request = {
	ERROR_LIMIT, "out of memory for so long a request line; see --memory-limit"
};
const struct error no_room_for_reply = { ERROR_LIMIT,
					 "out of memory for the reply; see --memory-limit" };

static bool resize_message(struct session *session, size_t size)
{
	struct lines_account *account = session->out->account;

	if (!account->resize(account, session->message_size, size))
		return false;
	session->message_size = size;
	return true;
}

/* A batch keeps room to answer each of its remaining members, if only with an error. */
static bool reserve_for_batch(struct session *session, size_t size)
{
	const struct message *message = session->message;

	return !session_is_batch(session) ||
	       lines_reserve(&session->batch_reply, (message->count - session->next) * SHORT_REPLY +
							    message->length + size);
}

/* A result that there is no room for makes way for an error. */
static bool add_reply(struct session *session, struct lines *lines, const struct reply *reply)
{
	size_t before = lines_size(lines);

	if (wire_add_reply(lines, reply) && reserve_for_batch(session, SHORT_REPLY))
		return true;
	lines_truncate(lines, before);
	return wire_add_reply(lines,
			      &(struct reply){ .id = reply->id, .error = &no_room_for_reply });
}

static void write_reply(struct session *session, const struct reply *reply)
{
	struct lines *lines = session_is_batch(session) ? &session->batch_reply : session->out;
	bool ok = true;

	if (!reply->id)
		return;
	if (session_is_batch(session))
		ok = lines_add(lines, lines_size(lines) ? "," : "[", 1);
	ok = ok && add_reply(session, lines, reply) &&
	     (session_is_batch(session) || lines_add(lines, "\n", 1));
	session->broken |= !ok;
}

void session_refuse(struct session *session, const struct error *error)
{
	write_reply(session, &(struct reply){ .id = json_null(), .error = error });
}

static void answer(struct call *call, const struct error *error)
{
	struct lines *text = &call->session->result_text;

	write_reply(call->session, &(struct reply){ call->id, error, call->result,
						    lines_size(text) ? text : NULL });
	json_decref(call->result);
	lines_clear(text);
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

bool call_reply_text(struct call *call, const char *json, struct error *error)
{
	if (lines_add_text(&call->session->result_text, json))
		return true;
	*error = no_room_for_reply;
	return false;
}

bool call_reply_ahead(struct call *call, json_t *result, struct error *error)
{
	const size_t envelopes = 1024;
	struct session *session = call->session;
	bool ok = lines_add_json(&session->result_text, result, "");
	/* Twice, since the client may get the map event first. */
	size_t size = 2 * lines_size(&session->result_text) + envelopes;

	json_decref(result);
	return (ok && reserve_for_batch(session, size) &&
		lines_reserve(session->out, lines_size(&session->batch_reply) + size)) ||
	       fail_memory(error);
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
	else if (call->id && !reserve_for_batch(session, USUAL_REPLY))
		error = no_room_for_reply;
	else
		ok = session->service->run(call, &error);
	if (!session_is_waiting(session))
		answer(call, ok ? NULL : &error);
}

static void end_message(struct session *session)
{
	struct lines *batch = &session->batch_reply;

	if (lines_size(batch) > 0)
		session->broken |=
			!lines_add(batch, "]\n", 2) || !lines_append(session->out, batch);
	session_clear(session);
}

void session_continue(struct session *session)
{
	if (session->wait.proceed)
		session->wait.proceed(session->wait.data);
	while (!session_is_waiting(session) && session->next < session->message->count) {
		if (session->next == session->prepared)
			session->prepared = session->service->prepare(session);
		else if (session->service->must_pause(session))
			return;
		else
			run_next(session);
	}
	if (!session_is_waiting(session))
		end_message(session);
}

static bool admit(struct session *session, struct error *error)
{
	for (size_t i = 0; i < session->message->count; i++) {
		session->message->calls[i].app = session->service->app;
		session->message->calls[i].session = session;
	}
	if (reserve_for_batch(session, SHORT_REPLY))
		return session->service->admit(session, error);
	*error = no_room_for_reply;
	return false;
}

/* Takes over the message, or without one answers with the error. */
static void take_message(struct session *session, struct message *message, struct error *error)
{
	session->message = message;
	if (message && admit(session, error))
		return;

	json_t *id = json_incref(message && !session_is_batch(session) ? message->calls->id
								       : json_null());

	session_clear(session);
	write_reply(session, &(struct reply){ .id = id, .error = error });
	json_decref(id);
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
		session_resume(parse->session);
		take_message(parse->session, parse->message, &parse->error);
	}
	free(parse);
}

void session_start(struct session *session, const char *line, size_t length)
{
	struct service *service = session->service;
	struct error error;

	if (!resize_message(session, json_guard_tree_size(line, length))) {
		session_refuse(session, &no_room_for_request);
		return;
	}

	struct parse_job *parse = length > LONG_LINE ? malloc(sizeof(*parse) + length) : NULL;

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
	resize_message(session, 0);
	lines_clear(&session->result_text);
	lines_clear(&session->batch_reply);
}
