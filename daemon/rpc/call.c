#include "rpc/call.h"

#include <math.h>

#include "protocol/text.h"
#include "rpc/session.h"

static const struct param *param_of(const struct call *call, const char *name)
{
	return param_find(call->command->params, name);
}

bool call_has(const struct call *call, const char *name)
{
	return json_object_get(call->params, name) != NULL;
}

bool call_has_null(const struct call *call, const char *name)
{
	return json_is_null(json_object_get(call->params, name));
}

const char *call_text(const struct call *call, const char *name)
{
	const json_t *value = json_object_get(call->params, name);

	return value ? json_string_value(value) : param_of(call, name)->fallback;
}

bool call_bool(const struct call *call, const char *name)
{
	bool value = json_is_true(json_object_get(call->params, name));
	const char *fallback = call_text(call, name);

	if (fallback)
		text_to_bool(fallback, &value);
	return value;
}

double call_number(const struct call *call, const char *name)
{
	double value = json_number_value(json_object_get(call->params, name));
	const char *fallback = call_text(call, name);

	if (fallback)
		text_to_number(fallback, &value);
	return value;
}

int call_choice(const struct call *call, const char *name)
{
	const char *text = call_text(call, name);

	return text ? param_choice(param_of(call, name), text) : -1;
}

uint32_t call_color(const struct call *call, const char *name)
{
	uint32_t argb = 0;

	if (call_text(call, name))
		text_to_color(call_text(call, name), &argb);
	return argb;
}

usec_t call_duration(const struct call *call, const char *name)
{
	return (usec_t)llround(call_number(call, name) * USEC_PER_MSEC);
}

bool call_reply(struct call *call, json_t *result, struct error *error)
{
	call->result = result;
	if (!result)
		*error = no_room_for_reply;
	return result != NULL;
}
