#include "protocol/wire.h"

#include <math.h>
#include <string.h>

json_t *wire_parse(const char *line, size_t length, struct error *error)
{
	json_error_t why;
	json_t *value = json_loadb(line, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &why);

	if (!value)
		error_set(error, ERROR_PARSE, "invalid JSON at byte %d: %s", why.position,
			  why.text);
	return value;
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

static bool add_text(struct lines *lines, const char *text)
{
	return lines_add(lines, text, strlen(text));
}

static bool add_error(struct lines *lines, const struct error *error)
{
	json_t *value = json_pack("{siss}", "code", (int)error->code, "message", error->message);
	bool ok = lines_add_json(lines, value, "}");

	json_decref(value);
	return ok;
}

bool wire_add_reply(struct lines *lines, const struct reply *reply)
{
	if (!add_text(lines, "{\"jsonrpc\":\"2.0\",\"id\":") ||
	    !lines_add_json(lines, reply->id, reply->error ? ",\"error\":" : ",\"result\":"))
		return false;
	if (reply->error)
		return add_error(lines, reply->error);
	if (reply->text)
		return add_text(lines, reply->text) && add_text(lines, "}");
	return lines_add_json(lines, reply->result, "}");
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
