#include "base/config_file.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "protocol/text.h"

#define MAX_LINE 8192

#define BOM "\ufeff"
#define NO_BREAK_SPACE "\u00a0"

struct reading {
	const char *next, *end;
	int line;
	config_handler *handler, *section_handler;
	void *data;
};

/* Word processors turn straight quotes into curly ones. */
static const char *const quotes[][2] = {
	{ "\"", "\"" },
	{ "'", "'" },
	{ "\u201c", "\u201d" },
	{ "\u2018", "\u2019" },
};

static bool take_line(struct reading *reading, char line[MAX_LINE + 1], struct error *error)
{
	const char *start = reading->next, *stop = start;

	while (stop < reading->end && *stop != '\n' && *stop != '\r')
		stop++;
	reading->next = stop + (stop < reading->end);
	if (reading->next < reading->end && stop[0] == '\r' && stop[1] == '\n')
		reading->next++;
	reading->line++;
	if (stop - start > MAX_LINE)
		return fail(error, ERROR_LIMIT, "the line is longer than %d bytes", MAX_LINE);
	if (memchr(start, '\0', (size_t)(stop - start)))
		return fail(error, ERROR_INVALID,
			    "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
	*(char *)mempcpy(line, start, (size_t)(stop - start)) = '\0';
	return true;
}

static char *skip_spaces(char *text)
{
	while (g_ascii_isspace(*text) || g_str_has_prefix(text, NO_BREAK_SPACE))
		text = g_utf8_next_char(text);
	return text;
}

/* Text that is pasted from a web page has no-break spaces, which nobody can see. */
static char *make_spaces_plain(char *text)
{
	for (char *space = text; (space = strstr(space, NO_BREAK_SPACE));) {
		*space++ = ' ';
		memmove(space, space + 1, strlen(space));
	}
	return g_strchomp(text);
}

static bool cut_quotes(char *value, const char *const pair[2], struct error *error)
{
	char *start = value + strlen(pair[0]), *end = strstr(start, pair[1]);

	if (!end)
		return fail(error, ERROR_INVALID, "the closing %s is missing", pair[1]);

	const char *rest = skip_spaces(end + strlen(pair[1]));

	if (*rest && !strchr("#;", *rest))
		return fail(error, ERROR_INVALID, "\"%.100s\" follows the closing quote", rest);
	*end = '\0';
	memmove(value, start, strlen(start) + 1);
	return true;
}

/* "#203040" is a colour and "true # why" has a comment, but "Shop #2" could be either. */
static bool cut_comment(char *value, struct error *error)
{
	for (char *mark = value; (mark = strpbrk(mark, "#;")); mark++) {
		bool stands_apart = !mark[1] || g_ascii_isspace(mark[1]);

		if (mark == value ? !stands_apart : !g_ascii_isspace(mark[-1]))
			continue;
		if (!stands_apart)
			return fail(
				error, ERROR_INVALID,
				"is \"%.100s\" a comment? If so, put a space after the %c; if not, "
				"put the value in quotes",
				mark, *mark);
		*mark = '\0';
		break;
	}
	g_strchomp(value);
	return true;
}

static bool clean_value(char *value, struct error *error)
{
	for (size_t i = 0; i < G_N_ELEMENTS(quotes); i++) {
		if (g_str_has_prefix(value, quotes[i][0]))
			return cut_quotes(value, quotes[i], error);
	}
	return cut_comment(make_spaces_plain(value), error);
}

/* The config has no sections, but people who know INI files often begin with one. */
static bool check_section(char *line, struct error *error)
{
	if (!cut_comment(make_spaces_plain(line), error))
		return false;
	return text_is(line, "[tilepand]") || text_is(line, "[tilepan]") ||
	       fail(error, ERROR_INVALID, "there are no sections, so take out %.100s", line);
}

/* Its name is all between the brackets, so "[Level #2]" has no comment. */
static bool parse_section(struct reading *reading, char *line, struct error *error)
{
	char *name = skip_spaces(make_spaces_plain(line) + 1), *end = strchr(name, ']');

	if (!end)
		return fail(error, ERROR_INVALID, "the closing ] is missing");

	const char *rest = skip_spaces(end + 1);

	if (*rest && !strchr("#;", *rest))
		return fail(error, ERROR_INVALID, "\"%.100s\" follows the closing ]", rest);
	*end = '\0';
	for (size_t i = 0; i < G_N_ELEMENTS(quotes); i++) {
		if (g_str_has_prefix(name, quotes[i][0]) && !cut_quotes(name, quotes[i], error))
			return false;
	}
	return reading->section_handler(reading->data, g_strchomp(name), NULL, reading->line,
					error);
}

static bool parse_line(struct reading *reading, char *line, struct error *error)
{
	char *name = skip_spaces(line + (g_str_has_prefix(line, BOM) ? strlen(BOM) : 0));
	char *separator = strpbrk(name, "=:");

	if (!*name || strchr("#;", *name))
		return true;
	if (*name == '[')
		return reading->section_handler ? parse_section(reading, name, error)
						: check_section(name, error);
	if (!separator)
		return fail(error, ERROR_INVALID, "expected NAME = VALUE");
	*separator = '\0';

	char *value = skip_spaces(separator + 1);

	return clean_value(value, error) && reading->handler(reading->data, make_spaces_plain(name),
							     value, reading->line, error);
}

/* inih is not used: except in Debian's build, its lines are short and its syntax is fixed. */
bool config_read(const char *path, config_handler *handler, config_handler *section_handler,
		 void *data, struct error *error)
{
	g_autofree char *text = malloc(CONFIG_MAX_SIZE + 1);
	char line[MAX_LINE + 1] = "";

	if (!text)
		return fail_memory(error);

	ssize_t size = file_peek(path, text, CONFIG_MAX_SIZE + 1, error);

	if (size < 0)
		return false;
	if ((size_t)size > CONFIG_MAX_SIZE)
		return fail(error, ERROR_LIMIT, "%s is larger than 1 MiB", path);

	struct reading reading = { text, text + size, 0, handler, section_handler, data };

	while (reading.next < reading.end) {
		if (take_line(&reading, line, error) && parse_line(&reading, line, error))
			continue;
		error->code = error->code == ERROR_LIMIT ? ERROR_LIMIT : ERROR_INVALID;
		error_locate(error, "%s:%d", path, reading.line);
		return false;
	}
	return true;
}
