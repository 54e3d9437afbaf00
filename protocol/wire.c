#include "protocol/wire.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "protocol/json_guard.h"

json_t *wire_parse(const char *line, size_t length, struct error *error)
{
	return json_guard_load(line, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, error);
}

static bool check_members(json_t *message, struct error *error)
{
	json_t *value;
	const char *name;

	json_object_foreach(message, name, value) {
		if (strcmp(name, "jsonrpc") == 0) {
			if (!json_is_string(value) || strcmp(json_string_value(value), "2.0") != 0)
				return fail(error, ERROR_REQUEST, "jsonrpc must be \"2.0\"");
		} else if (strcmp(name, "id") != 0 && strcmp(name, "method") != 0 &&
			   strcmp(name, "params") != 0) {
			return fail(error, ERROR_REQUEST,
				    "unknown member \"%.100s\": parameters go in \"params\"", name);
		}
	}
	return true;
}

bool wire_open_request(json_t *message, struct request *request, struct error *error)
{
	json_t *id = json_object_get(message, "id");
	json_t *params = json_object_get(message, "params");

	*request = (struct request){ .id = json_null() };
	if (!json_is_object(message))
		return fail(error, ERROR_REQUEST, "a request must be an object");
	if (id && !json_is_string(id) && !json_is_number(id) && !json_is_null(id))
		return fail(error, ERROR_REQUEST, "id must be a number or a string");
	if (id)
		request->id = id;
	request->method = json_string_value(json_object_get(message, "method"));
	if (!request->method)
		return fail(error, ERROR_REQUEST, "method must be a command's name");
	if (!check_members(message, error))
		return false;

	request->id = id;
	if (json_is_object(params))
		request->params = params;
	else if (params && !json_is_null(params))
		return fail(error, ERROR_PARAMS, "params must be an object");
	return true;
}

/* This is written without jansson, as ids are, because an out-of-memory reply cannot allocate. */
static bool add_string(struct lines *lines, const char *text)
{
	bool ok = lines_add_text(lines, "\"");

	for (; ok && *text; text++) {
		char escape[8] = { '\\', *text };
		bool is_control = (unsigned char)*text < ' ';

		if (is_control)
			snprintf(escape, sizeof(escape), "\\u%04x", (unsigned char)*text);
		ok = lines_add_text(lines,
				    is_control || strchr("\"\\", *text) ? escape : escape + 1);
	}
	return ok && lines_add_text(lines, "\"");
}

static bool add_integer(struct lines *lines, json_int_t number)
{
	char text[32];

	snprintf(text, sizeof(text), "%" JSON_INTEGER_FORMAT, number);
	return lines_add_text(lines, text);
}

static bool add_id(struct lines *lines, const json_t *id)
{
	if (json_is_integer(id))
		return add_integer(lines, json_integer_value(id));
	if (json_is_string(id))
		return add_string(lines, json_string_value(id));
	return json_is_null(id) ? lines_add_text(lines, "null") : lines_add_json(lines, id, "");
}

static bool add_outcome(struct lines *lines, const struct reply *reply)
{
	const struct error *error = reply->error;

	if (error)
		return lines_add_text(lines, ",\"error\":{\"code\":") &&
		       add_integer(lines, error->code) && lines_add_text(lines, ",\"message\":") &&
		       add_string(lines, error->message) && lines_add_text(lines, "}");
	return lines_add_text(lines, ",\"result\":") &&
	       (reply->text ? lines_append(lines, reply->text)
			    : lines_add_json(lines, reply->result, ""));
}

bool wire_add_reply(struct lines *lines, const struct reply *reply)
{
	size_t before = lines_size(lines);

	/* The line's end is reserved too. */
	if (lines_add_text(lines, "{\"jsonrpc\":\"2.0\",\"id\":") && add_id(lines, reply->id) &&
	    add_outcome(lines, reply) && lines_add_text(lines, "}") && lines_reserve(lines, 1))
		return true;
	lines_truncate(lines, before);
	return false;
}

json_t *wire_event(const char *name, json_t *params)
{
	return json_pack("{ssssso}", "jsonrpc", "2.0", "method", name, "params", params);
}

json_t *wire_number(double number)
{
	if (fabs(number) < 0x1p53 && number == (double)(json_int_t)number)
		return json_integer((json_int_t)number);
	return json_real(number);
}

json_t *wire_color(uint32_t argb)
{
	uint32_t rgb = argb & 0xffffff, alpha = argb >> 24;

	return alpha == 255 ? json_sprintf("#%06x", rgb) : json_sprintf("#%06x%02x", rgb, alpha);
}
