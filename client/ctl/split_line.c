/* A line of text as words, quoted as in a shell, but with nothing expanded. */
#include <stdlib.h>
#include <string.h>

#include "client/ctl/parse_args.h"

#define BLANKS " \t"

static bool is_escape(const char *text, char quote)
{
	if (text[0] != '\\' || text[1] == '\0' || quote == '\'')
		return false;
	return !quote || text[1] == '"' || text[1] == '\\';
}

/* Unquotes the word in place, and returns what follows it, or NULL. */
static char *end_word(char *from, struct error *error)
{
	char *to = from;
	char quote = '\0';

	for (; *from && (quote || !strchr(BLANKS, *from)); from++) {
		if (is_escape(from, quote))
			*to++ = *++from;
		else if (*from == quote)
			quote = '\0';
		else if (!quote && (*from == '"' || *from == '\''))
			quote = *from;
		else
			*to++ = *from;
	}
	if (quote)
		return fail_null(error, ERROR_PARSE, "the quote %c is not closed", quote);
	from += strspn(from, BLANKS);
	*to = '\0';
	return from;
}

char **split_line(char *line, struct error *error)
{
	/* Each word but the last takes at least two bytes. */
	char **words = (char **)calloc(strlen(line) / 2 + 2, sizeof(*words));

	if (!words)
		return no_memory(error);
	line += strspn(line, BLANKS);
	for (size_t count = 0; *line; count++) {
		words[count] = line;
		line = end_word(line, error);
		if (!line) {
			free((void *)words);
			return NULL;
		}
	}
	return words;
}
