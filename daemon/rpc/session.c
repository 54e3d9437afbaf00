#include "rpc/session.h"

#include <stdlib.h>
#include <string.h>

#include "base/resource_probe.h"
#include "commands/table.h"

/* A batch's reply is held until it is whole. */
#define MAX_BATCH_REPLY_MIB 64

static size_t member_count(const struct session *session)
{
	return session_is_batch(session) ? json_array_size(session->message) : 1;
}

static json_t *member(const struct session *session, size_t index)
{
	return session_is_batch(session) ? json_array_get(session->message, index)
					 : session->message;
}

bool session_reserve(struct session *session, size_t size)
{
	struct lines *batch = &session->batch_reply;

	return (!session_is_batch(session) || lines_reserve(batch, size)) &&
	       lines_reserve(session->out, lines_size(batch) + size);
}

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

void session_answer(struct session *session, const struct error *error)
{
	struct call *call = &session->call;

	write_reply(session, &(struct reply){ call->id, error, call->result, call->result_text });
	json_decref(call->result);
	free(call->result_text);
	call->result = NULL;
	call->result_text = NULL;
}

static bool open_call(struct call *call, json_t *message, struct error *error)
{
	struct request request;
	bool ok = wire_open_request(message, &request, error);

	call->id = request.id;
	call->params = request.params;
	if (!ok)
		return false;
	call->command = command_find(request.method);
	if (!call->command)
		return fail(error, ERROR_METHOD, "unknown command \"%.100s\"", request.method);
	return params_check(call->command->params, call->params, error);
}

static bool run_call(struct session *session, json_t *message, struct error *error)
{
	struct call *call = &session->call;

	if (!open_call(call, message, error))
		return false;
	if (lines_size(&session->batch_reply) > (size_t)MAX_BATCH_REPLY_MIB << 20)
		return fail(error, ERROR_LIMIT, "the batch's reply is longer than %d MiB",
			    MAX_BATCH_REPLY_MIB);

	const struct handler *handler = handler_of(call->command);

	if (handler->needs_map && !call->scene->map)
		return fail(error, ERROR_NOT_NOW, "no map is loaded");
	if (handler->keeps_memory && !probe_heap(error))
		return false;
	return handler->run(call, error);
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
	struct error error;

	if (session->call.proceed)
		session->call.proceed(session->call.waiting);
	while (!session_is_waiting(session) && session->next < member_count(session)) {
		bool ok = run_call(session, member(session, session->next++), &error);

		if (!session_is_waiting(session))
			session_answer(session, ok ? NULL : &error);
	}
	if (!session_is_waiting(session))
		end_message(session);
}

static const struct handler *handler_for(const json_t *message)
{
	const char *method = json_string_value(json_object_get(message, "method"));
	const struct command *command = method ? command_find(method) : NULL;

	return command ? handler_of(command) : NULL;
}

/* Checks the limits of a batch, and finds the member that needs preparing. */
static bool survey(const struct session *session, json_t **to_prepare, struct error *error)
{
	int screenshots = 0;

	if (member_count(session) == 0)
		return fail(error, ERROR_REQUEST, "a batch must not be empty");
	if (member_count(session) > WIRE_MAX_BATCH)
		return fail(error, ERROR_LIMIT, "a batch can have at most %d members",
			    WIRE_MAX_BATCH);
	for (size_t i = 0; i < member_count(session); i++) {
		const struct handler *handler = handler_for(member(session, i));

		if (!handler)
			continue;
		if (handler->prepare && *to_prepare)
			return fail(error, ERROR_LIMIT,
				    "a batch can have only one load, demo or new");
		if (handler->prepare)
			*to_prepare = member(session, i);
		if (handler == handler_of(&commands[COMMAND_SCREENSHOT]) && ++screenshots > 1)
			return fail(error, ERROR_LIMIT, "a batch can have only one screenshot");
	}
	return true;
}

void session_start(struct session *session, const char *line, size_t length)
{
	struct call *call = &session->call;
	json_t *to_prepare = NULL;
	struct error error;

	session->message = wire_parse(line, length, &error);
	if (!session->message || !survey(session, &to_prepare, &error)) {
		session_clear(session);
		session_refuse(session, &error);
		return;
	}
	call->session = session;
	call->control = session->control;
	call->scene = session->control->rooms.scene;
	/* A member that is not valid says so when its turn comes. */
	if (to_prepare && open_call(call, to_prepare, &error))
		handler_of(call->command)->prepare(call);
	session_continue(session);
}

bool session_can_be_dropped(const struct session *session)
{
	return session_is_waiting(session) && session->next == member_count(session);
}

void session_clear(struct session *session)
{
	call_clear(&session->call);
	json_decref(session->message);
	session->message = NULL;
	session->next = 0;
	lines_clear(&session->batch_reply);
}
