#include "rpc/message.h"

#include <stdlib.h>

static bool open_call(struct message *message, size_t index, struct error *error)
{
	json_t *member =
		json_is_array(message->json) ? json_array_get(message->json, index) : message->json;
	struct call *call = &message->calls[index];
	struct request request;
	bool ok = wire_open_request(member, &request, error);

	call->id = request.id;
	call->params = request.params;
	call->command = request.method ? command_find(request.method) : NULL;
	if (ok && !call->command)
		return fail(error, ERROR_METHOD, "unknown command \"%.100s\"", request.method);
	return ok && params_check(call->command->params, call->params, error);
}

static bool open_calls(struct message *message, struct error *error)
{
	int uses[COMMAND_COUNT] = { 0 };

	for (size_t i = 0; i < message->count; i++) {
		struct call *call = &message->calls[i];

		call->is_valid = open_call(message, i, error);
		if (call->command)
			uses[call->command - commands]++;
		if (uses[COMMAND_LOAD] + uses[COMMAND_DEMO] + uses[COMMAND_NEW] > 1)
			return fail(error, ERROR_LIMIT,
				    "a batch can have only one load, demo or new");
		if (uses[COMMAND_SCREENSHOT] > 1)
			return fail(error, ERROR_LIMIT, "a batch can have only one screenshot");
	}
	return true;
}

static struct message *create(json_t *json, size_t length, struct error *error)
{
	size_t count = json_is_array(json) ? json_array_size(json) : 1;

	if (count == 0)
		return fail_null(error, ERROR_REQUEST, "a batch must not be empty");
	if (count > WIRE_MAX_BATCH)
		return fail_null(error, ERROR_LIMIT, "a batch can have at most %d members",
				 WIRE_MAX_BATCH);

	struct message *message = calloc(1, sizeof(*message) + count * sizeof(*message->calls));

	if (!message)
		return no_memory(error);
	*message = (struct message){ json_incref(json), length, count };
	return message;
}

struct message *message_parse(const char *line, size_t length, struct error *error)
{
	json_t *json = wire_parse(line, length, error);
	struct message *message = json ? create(json, length, error) : NULL;

	json_decref(json);
	if (message && open_calls(message, error))
		return message;
	message_destroy(message);
	return NULL;
}

void message_destroy(void *message)
{
	if (message)
		json_decref(((struct message *)message)->json);
	free(message);
}

/* Errors are too large to keep, so it checks again. If that passes, memory was short before. */
void message_explain(struct message *message, size_t index, struct error *error)
{
	if (open_call(message, index, error))
		(void)fail_memory(error);
}
