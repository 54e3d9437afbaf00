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

/* The character of an entity's name, or 0. */
static gunichar find_entity(const char *name, size_t length)
{
	/* clang-format off */
	static const struct {
		gunichar first; /* each name is for the next character */
		const char *names;
	} ranges[] = {
		{ '"', "quot" }, { '&', "amp apos" }, { '<', "lt - gt" }, { 0x152, "OElig oelig" },
		{ 0xa0, "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg "
			"macr deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 "
			"frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave "
			"Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde "
			"Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc "
			"atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml "
			"eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml "
			"yacute thorn yuml" },
		{ 0x160, "Scaron scaron" }, { 0x20ac, "euro" }, { 0x2122, "trade" },
		{ 0x2013, "ndash mdash - - - lsquo rsquo sbquo - ldquo rdquo bdquo - - - bull - - - hellip" },
	};
	/* clang-format on */

	for (size_t i = 0; i < LENGTH(ranges); i++) {
		gunichar character = ranges[i].first;

		for (const char *each = ranges[i].names; *each; character++) {
			size_t own = strcspn(each, " ");

			if (own == length && *each != '-' && memcmp(each, name, length) == 0)
				return character;
			each += own + (each[own] == ' ');
		}
	}
	return 0;
}

/* Moves past the character at `*html`, or past the reference to one. */
static gunichar next_character(const char **html)
{
	const char *text = *html;
	size_t length = *text == '&' ? strcspn(text + 1, "; &") : 0;
	gunichar named = length > 0 ? find_entity(text + 1, length) : 0;

	if (named) {
		*html += 1 + length + (text[1 + length] == ';');
		return named;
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
	if (strncasecmp(*html, "<style", 6) == 0 || strncasecmp(*html, "<script", 7) == 0) {
		const char *close = strcasestr(*html, "</s");

		*html = close ? close : *html;
	}
	/* An attribute's value may hold a >. */
	for (; **html && **html != '>'; ++*html) {
		bool opens = **html == '=' && ((*html)[1] == '"' || (*html)[1] == '\'');
		const char *close = opens ? strchr(*html + 2, (*html)[1]) : NULL;

		*html = close ? close : *html;
	}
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
