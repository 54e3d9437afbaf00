/* Parses rows of gids, in the forms that people type and paste. */
#include <stdlib.h>
#include <string.h>

#include "client/ctl/parse_args.h"

#define BOM "\xef\xbb\xbf"
#define SPACE " \t\r\n"

static json_t *rows_from_json(const struct param *param, const char *text, struct error *error)
{
	json_error_t cause;
	json_t *value = json_loads(text, 0, &cause);

	if (!value)
		return fail_null(error, ERROR_PARAMS, "%s is not valid JSON: %s", param->name,
				 cause.text);
	if (json_is_number(json_array_get(value, 0)))
		value = json_pack("[o]", value);
	return value ? value : no_memory(error);
}

/*
 * Tiled's CSV ends each line but the last with a comma. A comma at the end of a word is refused,
 * because otherwise "1, 2, 3" typed without quotes would become a column.
 */
static bool add_line(json_t *rows, const struct param *param, char *line, bool ends_word,
		     struct error *error)
{
	size_t length = strlen(line);

	while (length > 0 && strchr(SPACE, line[length - 1]))
		length--;
	if (length == 0)
		return true;
	line[length - (!ends_word && line[length - 1] == ',')] = '\0';

	json_t *row = param_from_word(param, line, error);

	return row && (json_array_append_new(rows, row) == 0 || fail_memory(error));
}

static json_t *rows_from_lines(const struct param *param, const char *text, struct error *error)
{
	char *copy = strdup(text), *rest = copy;
	json_t *rows = json_array();
	bool ok = (copy && rows) || fail_memory(error);

	while (ok && rest) {
		char *line = strsep(&rest, "\n");

		ok = add_line(rows, param, line, !rest, error);
	}
	free(copy);
	if (ok)
		return rows;
	json_decref(rows);
	return NULL;
}

json_t *parse_gids(const struct param *param, const char *word, struct error *error)
{
	if (strncmp(word, BOM, strlen(BOM)) == 0)
		word += strlen(BOM);
	word += strspn(word, SPACE);
	if (!*word)
		return fail_null(error, ERROR_PARAMS, "%s has an empty row", param->name);
	return *word == '[' ? rows_from_json(param, word, error)
			    : rows_from_lines(param, word, error);
}
