/*
 * The rows of a `list`, as they are typed: JSON, or a line for each with tabs between its fields.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/ctl/parse_args.h"

#define BOM "\xef\xbb\xbf"

/* A row such as "[A] Wing" is not. */
static bool word_is_json(const char *word)
{
	char first, second;

	return sscanf(word, " %c %c", &first, &second) == 2 && strchr("[{", first) &&
	       (second == '"' || (first == '[' && strchr("{]", second)));
}

static json_t *parse_json(const struct param *param, const char *word, struct error *error)
{
	json_error_t why;
	json_t *value = json_loads(word, 0, &why);

	if (!value)
		return fail_null(error, ERROR_PARAMS, "%s: invalid JSON in line %d: %s",
				 param->name, why.line, why.text);
	if (json_is_object(value))
		value = json_pack("[o]", value);
	return value ? value : no_memory(error);
}

/* An empty field is left out. A line of only one field gives it to every required member. */
static bool parse_line(const struct param *param, char *line, json_t *record, struct error *error)
{
	const char *only = strchr(line, '\t') ? NULL : line;

	for (const struct param *member = param->members; member->name; member++) {
		const char *field = line ? strsep(&line, "\t") : NULL;

		if (only && member->flags & PARAM_REQUIRED)
			field = only;
		if (field && *field &&
		    json_object_set_new(record, member->name, json_string(field)))
			return fail(error, ERROR_PARAMS, "%s is not UTF-8: %.100s", param->name,
				    field);
	}
	return !line || !line[strspn(line, "\t")] ||
	       fail(error, ERROR_PARAMS, "%s: a line has too many fields: %.100s", param->name,
		    line);
}

json_t *parse_records(const struct param *param, const char *word, struct error *error)
{
	word += strncmp(word, BOM, strlen(BOM)) == 0 ? strlen(BOM) : 0;
	if (word_is_json(word))
		return parse_json(param, word, error);

	char *copy = strdup(word), *rest = copy;
	json_t *records = json_array();
	bool ok = (copy && records) || fail_memory(error);

	while (ok && rest) {
		char *line = strsep(&rest, "\r\n");
		json_t *record = line[strspn(line, " \t")] ? json_object() : json_null();

		if (!json_is_null(record))
			ok = (json_array_append_new(records, record) == 0 || fail_memory(error)) &&
			     parse_line(param, line, record, error);
	}
	free(copy);
	if (ok)
		return records;
	json_decref(records);
	return NULL;
}
