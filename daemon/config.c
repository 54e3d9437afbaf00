#include "config.h"

#include <glib.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "map/file.h"
#include "protocol/text.h"

#define MAX_LINE 8192

struct reading {
	const char *next, *end;
	int line;
	config_handler *handler;
	void *data;
	struct error *error;
	bool has_failed;
};

/* Word processors curl them. */
static const char *const quotes[][2] = {
	{ "\"", "\"" },
	{ "'", "'" },
	{ "\u201c", "\u201d" },
	{ "\u2018", "\u2019" },
};

static bool check_line(const char *line, size_t length, struct error *error)
{
	if (length > MAX_LINE)
		return fail(error, ERROR_LIMIT, "the line is longer than %d bytes", MAX_LINE);
	if (memchr(line, '\0', length))
		return fail(error, ERROR_INVALID,
			    "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
	return true;
}

/* For inih, which neither tells its handler the line nor says when it cuts one short. */
static char *next_line(char *line, int size, void *data)
{
	struct reading *reading = data;
	const char *start = reading->next, *stop = start;

	if (start == reading->end)
		return NULL;
	while (stop < reading->end && *stop != '\n' && *stop != '\r')
		stop++;
	reading->next = stop + (stop < reading->end);
	if (reading->next < reading->end && stop[0] == '\r' && stop[1] == '\n')
		reading->next++;
	reading->line++;
	reading->has_failed = !check_line(start, (size_t)(stop - start), reading->error);
	if (reading->has_failed)
		return NULL;
	*(char *)mempcpy(line, start, (size_t)(stop - start)) = '\0';
	return line;
}

static bool cut_quotes(char *value, const char *const pair[2], struct error *error)
{
	char *start = value + strlen(pair[0]), *end = strstr(start, pair[1]);

	if (!end)
		return fail(error, ERROR_INVALID, "the closing %s is missing", pair[1]);

	const char *rest = g_strchug(end + strlen(pair[1]));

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
	return cut_comment(value, error);
}

static bool check_section(const char *section, struct error *error)
{
	return !*section || text_is(section, "tilepand") || text_is(section, "tilepan") ||
	       fail(error, ERROR_INVALID, "this is under [%.100s], but there are no sections",
		    section);
}

static int on_pair(void *data, const char *section, const char *name, const char *value)
{
	struct reading *reading = data;
	char clean[MAX_LINE + 1];

	g_strlcpy(clean, value, sizeof(clean));
	reading->has_failed =
		!check_section(section, reading->error) || !clean_value(clean, reading->error) ||
		!reading->handler(reading->data, name, clean, reading->line, reading->error);
	return !reading->has_failed;
}

static bool parse(struct reading *reading, const char *path)
{
	ini_max_line = MAX_LINE + 3;
	ini_allow_multiline = ini_allow_inline_comments = false;
	ini_stop_on_first_error = true;
	if (ini_parse_stream(next_line, reading, on_pair, reading) == 0 && !reading->has_failed)
		return true;
	if (!reading->has_failed)
		error_set(reading->error, ERROR_INVALID, "expected NAME = VALUE");
	reading->error->code = reading->error->code == ERROR_LIMIT ? ERROR_LIMIT : ERROR_INVALID;
	error_locate(reading->error, "%s:%d", path, reading->line);
	return false;
}

bool config_read(const char *path, config_handler *handler, void *data, struct error *error)
{
	char *text = malloc(CONFIG_MAX_SIZE + 1);

	if (!text)
		return fail_memory(error);

	ssize_t size = file_peek(path, text, CONFIG_MAX_SIZE + 1, error);
	bool ok = size >= 0;

	if (ok && (size_t)size > CONFIG_MAX_SIZE)
		ok = fail(error, ERROR_LIMIT, "%s is larger than 1 MiB", path);
	ok = ok &&
	     parse(&(struct reading){ text, text + size, 0, handler, data, error, false }, path);
	free(text);
	return ok;
}
