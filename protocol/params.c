#include "protocol/params.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "protocol/text.h"
#include "protocol/wire.h"

static bool is_number_within(const json_t *value, double min, double max)
{
	return json_is_number(value) && json_number_value(value) >= min &&
	       json_number_value(value) <= max;
}

static bool fits_bool(const struct param *param, const json_t *value)
{
	return json_is_boolean(value);
}

static bool fits_number(const struct param *param, const json_t *value)
{
	return is_number_within(value, param->min, param->max);
}

static bool fits_integer(const struct param *param, const json_t *value)
{
	return fits_number(param, value) && fmod(json_number_value(value), 1) == 0;
}

static bool fits_text(const struct param *param, const json_t *value)
{
	return json_is_string(value);
}

static bool is_id(const json_t *value)
{
	return is_number_within(value, 0, INT32_MAX) && fmod(json_number_value(value), 1) == 0;
}

static bool fits_name(const struct param *param, const json_t *value)
{
	return json_is_string(value) || is_id(value);
}

static bool fits_path(const struct param *param, const json_t *value)
{
	return json_string_length(value) > 0;
}

static bool fits_choice(const struct param *param, const json_t *value)
{
	return json_is_string(value) && param_choice(param, json_string_value(value)) >= 0;
}

static bool fits_color(const struct param *param, const json_t *value)
{
	uint32_t argb;

	return json_is_string(value) && text_to_color(json_string_value(value), &argb);
}

static bool has_coordinate(const json_t *place, const char *name)
{
	return is_number_within(json_object_get(place, name), -WIRE_MAX_FAR, WIRE_MAX_FAR);
}

static bool fits_place(const struct param *param, const json_t *value)
{
	const json_t *floor = json_object_get(value, "floor");
	size_t count = json_object_size(value) - (floor != NULL);

	if (floor && !json_is_string(floor) && !json_is_null(floor))
		return false;
	if (count == 2)
		return (has_coordinate(value, "col") && has_coordinate(value, "row")) ||
		       (has_coordinate(value, "lat") && has_coordinate(value, "lon")) ||
		       (has_coordinate(value, "x") && has_coordinate(value, "y"));
	if (count == 1)
		return is_id(json_object_get(value, "object")) ||
		       json_string_length(json_object_get(value, "name")) > 0;
	return json_string_length(value) > 0;
}

static bool fits_row(const struct param *param, const json_t *value)
{
	size_t count = 0;

	while (fits_integer(param, json_array_get(value, count)))
		count++;
	return count > 0 && count == json_array_size(value);
}

static bool fits_sides(const struct param *param, const json_t *value)
{
	return json_array_size(value) == 4 && fits_row(param, value);
}

static bool fits_record(const struct param *param, const json_t *value)
{
	return json_is_object(value) && params_check(param->members, value, &(struct error){ 0 });
}

static json_t *parse_bool(const char *word)
{
	bool value;

	return text_to_bool(word, &value) ? json_boolean(value) : NULL;
}

static json_t *parse_number(const char *word)
{
	double number;

	return text_to_number(word, &number) ? wire_number(number) : NULL;
}

static json_t *parse_row(const char *word)
{
	char *copy = strdup(word), *rest = copy;
	json_t *row = copy ? json_array() : NULL;

	while (row && rest) {
		if (json_array_append_new(row, parse_number(strsep(&rest, ","))) < 0) {
			json_decref(row);
			row = NULL;
		}
	}
	free(copy);
	return row;
}

/*
 * "3,4" is a cell, "100,200px" a map pixel, "geo:52.5,13.4" a latitude and longitude, and
 * "object:17" an object. Anything else is a name.
 */
static json_t *parse_place_on_any_floor(const char *word)
{
	double id;

	if (strncasecmp(word, "object:", strlen("object:")) == 0 &&
	    text_to_number(word + strlen("object:"), &id))
		return json_pack("{so}", "object", wire_number(id));

	bool is_geo = strncasecmp(word, "geo:", strlen("geo:")) == 0;
	const char *start = word + (is_geo ? strlen("geo:") : 0);
	char *comma, *unit;
	double first = strtod(start, &comma);
	bool has_first = comma != start;

	comma += strspn(comma, " ");
	if (!has_first || *comma != ',')
		return json_string(word);

	double second = strtod(comma + 1, &unit);
	bool pixels = text_is(unit, "px");

	/* A geo: URI can go on with a height, an uncertainty or a zoom. */
	if (is_geo && unit > comma + 1 && (text_is(unit, "") || strchr(",;?", *unit)))
		return json_pack("{soso}", "lat", wire_number(first), "lon", wire_number(second));
	if (is_geo || unit == comma + 1 || !(pixels || text_is(unit, "")))
		return json_string(word);
	return json_pack("{soso}", pixels ? "x" : "col", wire_number(first), pixels ? "y" : "row",
			 wire_number(second));
}

/* "@First" after it gives its floor. A name may have an @ of its own, so the daemon splits those.
 */
static json_t *parse_place(const char *word)
{
	const char *at = strchr(word, '@');
	char *before = at ? strndup(word, (size_t)(at - word)) : NULL;
	json_t *place = parse_place_on_any_floor(before ? before : word);

	free(before);
	if (!at || (json_is_object(place) &&
		    json_object_set_new(place, "floor", json_string(at + 1)) == 0))
		return place;
	json_decref(place);
	return json_string(word);
}

static const struct {
	const char *description;
	bool (*fits)(const struct param *param, const json_t *value);
	json_t *(*parse)(const char *word);
} types[] = {
	[PARAM_BOOL] = { "true or false", fits_bool, parse_bool },
	[PARAM_INTEGER] = { "a whole number", fits_integer, parse_number },
	[PARAM_NUMBER] = { "a number", fits_number, parse_number },
	[PARAM_TEXT] = { "text", fits_text, json_string },
	[PARAM_NAME] = { "a name or an id", fits_name, json_string },
	[PARAM_PATH] = { "a file's path", fits_path, json_string },
	[PARAM_CHOICE] = { "one of", fits_choice, json_string },
	[PARAM_COLOR] = { "a colour (#rgb, #rrggbb or #rrggbbaa)", fits_color, json_string },
	[PARAM_PLACE] = { "a place (col and row, x and y, lat and lon, an object, or a name)",
			  fits_place, parse_place },
	[PARAM_ROW] = { "a row of whole numbers", fits_row, parse_row },
	[PARAM_SIDES] = { "four whole numbers (top, right, bottom, left)", fits_sides, parse_row },
	[PARAM_RECORD] = { "an object with", fits_record, json_string },
};

static int fold(char letter)
{
	return letter == '-' ? '_' : tolower((unsigned char)letter);
}

const struct param *param_find(const struct param *params, const char *name)
{
	for (; params->name; params++) {
		size_t i = 0;

		while (name[i] && fold(name[i]) == fold(params->name[i]))
			i++;
		if (!name[i] && !params->name[i])
			return params;
	}
	return NULL;
}

int param_choice(const struct param *param, const char *text)
{
	for (int i = 0; param->choices[i]; i++) {
		if (text_is(text, param->choices[i]))
			return i;
	}
	return -1;
}

static void append(char *text, size_t size, const char *first, const char *second)
{
	size_t used = strlen(text);

	snprintf(text + used, size - used, "%s%s", first, second);
}

void param_describe(const struct param *param, char *text, size_t size)
{
	const char *list = param->flags & PARAM_LIST ? "a list, each " : "";
	const char *type = types[param->type].description;

	if (param->max > param->min)
		snprintf(text, size, "%s%s from %.15g to %.15g", list, type, param->min,
			 param->max);
	else
		snprintf(text, size, "%s%s", list, type);
	for (int i = 0; param->choices && param->choices[i]; i++)
		append(text, size, i ? ", " : " ", param->choices[i]);
	for (int i = 0; param->members && param->members[i].name; i++)
		append(text, size, i ? ", " : " ", param->members[i].name);
	if (param->flags & PARAM_NULLABLE)
		append(text, size, ", or ", "null");
}

static bool refuse(const struct param *param, const char *given, struct error *error)
{
	char wanted[256];

	param_describe(param, wanted, sizeof(wanted));
	return fail(error, ERROR_PARAMS, "%s must be %s, not %.100s", param->name, wanted, given);
}

static bool refuse_value(const struct param *param, const json_t *value, struct error *error)
{
	char *given = json_dumps(value, WIRE_JSON_FLAGS);

	refuse(param, given ? given : "that", error);
	free(given);
	return false;
}

static bool check_element(const struct param *param, const json_t *value, struct error *error)
{
	if (json_string_length(value) > WIRE_MAX_TEXT)
		return fail(error, ERROR_LIMIT, "%s is longer than %d bytes", param->name,
			    WIRE_MAX_TEXT);
	return types[param->type].fits(param, value) || refuse_value(param, value, error);
}

/* The parameter that one element of a list or a row is. Its name, "gids[2]", goes into `name`. */
static struct param element_of(const struct param *param, size_t index, char *name, size_t size)
{
	struct param element = *param;

	snprintf(name, size, "%s[%zu]", param->name, index);
	element.name = name;
	element.flags = 0;
	return element;
}

/* If a row is invalid, the error names its first wrong number. */
static bool check_row(const struct param *param, const json_t *row, struct error *error)
{
	char name[96];

	for (size_t i = 0; i < json_array_size(row); i++) {
		if (fits_integer(param, json_array_get(row, i)))
			continue;

		struct param number = element_of(param, i, name, sizeof(name));

		number.type = PARAM_INTEGER;
		return refuse_value(&number, json_array_get(row, i), error);
	}
	return check_element(param, row, error);
}

static bool check_record(const struct param *param, const json_t *value, struct error *error)
{
	if (!json_is_object(value))
		return refuse_value(param, value, error);
	if (params_check(param->members, value, error))
		return true;
	error_locate(error, "%s", param->name);
	return false;
}

bool param_check(const struct param *param, const json_t *value, struct error *error)
{
	char name[64];

	if (json_is_null(value) && (param->flags & PARAM_NULLABLE))
		return true;
	if (!(param->flags & PARAM_LIST))
		return check_element(param, value, error);
	if (!json_is_array(value))
		return refuse_value(param, value, error);
	for (size_t i = 0; i < json_array_size(value); i++) {
		const json_t *each = json_array_get(value, i);

		if (check_element(param, each, error))
			continue;

		struct param element = element_of(param, i, name, sizeof(name));

		if (param->type == PARAM_RECORD)
			return check_record(&element, each, error);
		return param->type == PARAM_ROW ? check_row(&element, each, error)
						: check_element(&element, each, error);
	}
	return true;
}

static bool refuse_name(const struct param *params, const char *name, struct error *error)
{
	char known[512] = "";

	for (const struct param *param = params; param->name; param++)
		append(known, sizeof(known), param == params ? "" : ", ", param->name);
	return fail(error, ERROR_PARAMS, "unknown parameter \"%.100s\" (known: %s)", name,
		    *known ? known : "none");
}

bool params_check(const struct param *params, const json_t *object, struct error *error)
{
	const char *name;
	json_t *value;

	json_object_foreach((json_t *)object, name, value) {
		const struct param *param = param_find(params, name);

		if (!param || strcmp(param->name, name) != 0)
			return refuse_name(params, name, error);
		if (!param_check(param, value, error))
			return false;
	}
	for (; params->name; params++) {
		if ((params->flags & PARAM_REQUIRED) && !json_object_get(object, params->name))
			return fail(error, ERROR_PARAMS, "%s is missing", params->name);
	}
	return true;
}

json_t *param_from_word(const struct param *param, const char *word, struct error *error)
{
	if ((param->flags & PARAM_NULLABLE) && text_is(word, "null"))
		return json_null();

	errno = 0;

	json_t *value = types[param->type].parse(word);
	struct param element = *param;

	element.flags &= ~(unsigned)PARAM_LIST;
	if (!value && errno == ENOMEM)
		return no_memory(error);
	if (!value && types[param->type].parse == json_string)
		error_set(error, ERROR_PARAMS, "%s is not UTF-8: %.100s", param->name, word);
	else if (!value)
		refuse(&element, *word ? word : "empty", error);
	return value;
}

static void copy_trimmed(char *text, size_t size, const char *start, const char *end)
{
	while (start < end && isspace((unsigned char)*start))
		start++;
	while (start < end && isspace((unsigned char)end[-1]))
		end--;
	snprintf(text, size, "%.*s", (int)(end - start), start);
}

bool params_assign(const struct param *params, json_t *object, const char *assignment,
		   struct error *error)
{
	const char *equals = strchr(assignment, '=');
	char name[128];

	if (!equals)
		return fail(error, ERROR_PARAMS, "expected NAME=VALUE, not \"%.100s\"", assignment);
	copy_trimmed(name, sizeof(name), assignment, equals);

	const struct param *param = param_find(params, name);

	if (!param)
		return refuse_name(params, name, error);

	json_t *value = param_from_word(param, equals + 1, error);

	return value &&
	       (json_object_set_new(object, param->name, value) == 0 || fail_memory(error));
}
