/*
 * What a pyramid says of itself. MBTiles, PMTiles and a folder's metadata.json use the same names.
 */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "map/formats/pyramid/survey.h"
#include "map/mercator.h"
#include "protocol/json_guard.h"
#include "protocol/text.h"

#define MAX_ATTRIBUTION 1000 /* bytes */

void survey_state_bounds(struct survey *survey, const double degrees[4])
{
	struct box box = { mercator_from((struct position){ degrees[3], degrees[0] }),
			   mercator_from((struct position){ degrees[1], degrees[2] }) };

	/* The world does not wrap, so what crosses the antimeridian lies at both of its edges. */
	if (box.low.x > box.high.x || box.low.x < 0 || box.high.x > 1) {
		box.low.x = 0;
		box.high.x = 1;
	}
	if (box.low.x < box.high.x && box.low.y < box.high.y)
		survey->stated = box;
}

static void read_bounds(struct survey *survey, const char *text)
{
	double degrees[4];

	for (int i = 0; i < 4; i++) {
		char *end;

		text += strspn(text, "[, \t");
		degrees[i] = strtod(text, &end);
		if (end == text)
			return;
		text = end;
	}
	survey_state_bounds(survey, degrees);
}

/* Moves past the character at `*html`, or past the reference to one. */
static gunichar next_character(const char **html)
{
	/* clang-format off */
	static const struct {
		const char *name;
		gunichar character;
	} entities[] = {
		{ "&amp;", '&' }, { "&lt;", '<' }, { "&gt;", '>' }, { "&quot;", '"' }, { "&apos;", '\'' },
		{ "&nbsp;", ' ' }, { "&copy;", 0xa9 }, { "&copy ", 0xa9 }, { "&reg;", 0xae },
		{ "&trade;", 0x2122 }, { "&middot;", 0xb7 }, { "&bull;", 0x2022 }, { "&ndash;", 0x2013 },
		{ "&mdash;", 0x2014 }, { "&rsquo;", 0x2019 }, { "&aacute;", 0xe1 }, { "&auml;", 0xe4 },
		{ "&aring;", 0xe5 }, { "&ccedil;", 0xe7 }, { "&egrave;", 0xe8 }, { "&eacute;", 0xe9 },
		{ "&iacute;", 0xed }, { "&ntilde;", 0xf1 }, { "&oacute;", 0xf3 }, { "&ouml;", 0xf6 },
		{ "&oslash;", 0xf8 }, { "&uuml;", 0xfc }, { "&szlig;", 0xdf },
	};
	/* clang-format on */
	const char *text = *html;

	for (size_t i = 0; i < LENGTH(entities); i++) {
		if (g_str_has_prefix(text, entities[i].name)) {
			*html += strcspn(text, "; ");
			*html += **html == ';';
			return entities[i].character;
		}
	}
	if (g_str_has_prefix(text, "&#")) {
		bool is_hex = g_ascii_tolower(text[2]) == 'x';
		char *end;
		gunichar character = (gunichar)strtoul(text + 2 + is_hex, &end, is_hex ? 16 : 10);

		if (*end == ';' && g_unichar_validate(character)) {
			*html = end + 1;
			return character;
		}
	}

	gunichar character = g_utf8_get_char_validated(text, -1);

	/* A byte that is not UTF-8 is most likely Latin-1's copyright sign. */
	*html = g_unichar_validate(character) ? g_utf8_next_char(text) : text + 1;
	return g_unichar_validate(character) ? character : (unsigned char)*text;
}

/* Moves past a tag, if there is one. Most are links, but those that end a line part two words. */
static bool skip_tag(const char **html, bool *has_gap)
{
	static const char *const breaks[] = { "br", "p", "div", "li" };
	const char *name = *html + 1 + (**html == '<' && (*html)[1] == '/');

	if (**html != '<' || !(g_ascii_isalpha(*name) || *name == '!'))
		return false;
	for (size_t i = 0; i < LENGTH(breaks); i++) {
		size_t length = strlen(breaks[i]);

		*has_gap |=
			strncasecmp(name, breaks[i], length) == 0 && !g_ascii_isalpha(name[length]);
	}
	*html += strcspn(*html, ">");
	*html += **html == '>';
	return true;
}

static void html_to_text(const char *html, char text[MAX_ATTRIBUTION + 8])
{
	size_t length = 0;
	bool has_gap = false;

	while (*html && length < MAX_ATTRIBUTION) {
		if (skip_tag(&html, &has_gap))
			continue;

		gunichar character = next_character(&html);

		if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
			has_gap = true;
			continue;
		}
		if (has_gap && length > 0)
			text[length++] = ' ';
		length += (size_t)g_unichar_to_utf8(character, text + length);
		has_gap = false;
	}
	text[length] = '\0';
}

bool survey_metadata(struct survey *survey, const char *name, const char *value,
		     struct error *error)
{
	struct pyramid *pyramid = survey->pyramid;
	char text[MAX_ATTRIBUTION + 8] = "";

	if (text_is(name, "bounds"))
		read_bounds(survey, value);
	if (text_is(name, "profile") && (text_is(value, "geodetic") || text_is(value, "raster")))
		return fail_not_mercator(value, error);
	if (text_is(name, "attribution"))
		html_to_text(value, text);
	if (*text)
		pyramid->attribution = pool_strdup(&pyramid->pool, text, error);
	return !*text || pyramid->attribution;
}

static bool read_members(struct survey *survey, json_t *object, struct error *error)
{
	const char *name;
	json_t *value;
	double degrees[4];

	json_object_foreach(object, name, value) {
		if (json_is_string(value) &&
		    !survey_metadata(survey, name, json_string_value(value), error))
			return false;
		if (text_is(name, "bounds") &&
		    json_unpack(value, "[FFFF]", &degrees[0], &degrees[1], &degrees[2],
				&degrees[3]) == 0)
			survey_state_bounds(survey, degrees);
	}
	return true;
}

bool survey_json_metadata(struct survey *survey, const uint8_t *text, size_t size,
			  struct error *error)
{
	struct budget *budget = survey->pyramid->pool.budget;
	size_t skipped = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	size_t borrowed = json_guard_tree_size((const char *)text, size);

	if (!budget_take(budget, borrowed, error))
		return false;

	json_t *object = json_guard_load((const char *)text + skipped, size - skipped, 0, error);
	bool ok = object ? read_members(survey, object, error)
			 : error->code == ERROR_PARSE &&
				   map_warn(survey->map, error,
					    "its metadata are not JSON, and are ignored");

	json_decref(object);
	budget_give(budget, borrowed);
	return ok;
}
