/* Gets back the name that an author typed, from what the editor made of it. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "map/formats/svg/document.h"

#define DIGITS "0123456789"

/* Such as path1234, rect12-5-3, XMLID_7_ and "Vector 3". */
static bool is_editors_own(const char *id, enum svg_tag tag)
{
	static const char *const prefixes[] = { "path",	   "rect",    "circle",	  "ellipse",
						"line",	   "polygon", "polyline", "use",
						"svg",	   "layer",   "text",	  "XMLID_",
						"SVGID_",  "Vector_", "Vector ",  "Rectangle ",
						"Ellipse " };
	size_t length = strcspn(id, DIGITS);
	/* A room may well be called g12 or a3, so those count only on their own elements. */
	bool is_known = length == 1 && *id == (tag == TAG_G ? 'g' : tag == TAG_A ? 'a' : 0);

	for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
		is_known |= strlen(prefixes[i]) == length && strncmp(id, prefixes[i], length) == 0;
	return strcmp(id, "Vector") == 0 ||
	       (is_known && id[length] && !id[length + strspn(id + length, DIGITS "-_")]);
}

/* Illustrator writes a character that an id cannot have as _x20_, and ends a repeat with _1_. */
static void unescape(const char *id, char *name)
{
	for (const char *start = id; *id;) {
		size_t hex = g_str_has_prefix(id, "_x") ? strspn(id + 2, DIGITS "ABCDEFabcdef") : 0;
		size_t digits = *id == '_' ? strspn(id + 1, DIGITS) : 0;
		gunichar code = hex >= 2 && hex <= 6 && id[2 + hex] == '_'
					? (gunichar)strtoul(id + 2, NULL, 16)
					: 0;

		if (code != 0 && g_unichar_validate(code)) {
			name += g_unichar_to_utf8(code, name);
			id += hex + 3;
		} else if (id > start && digits > 0 && strcmp(id + 1 + digits, "_") == 0) {
			break;
		} else {
			*name++ = *id++;
		}
	}
	*name = '\0';
}

/* Figma writes each byte of UTF-8 as a character of its own. No real name reads as UTF-8 so. */
static void join_bytes(char *name)
{
	char *bytes = g_str_is_ascii(name)
			      ? NULL
			      : g_convert(name, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL);

	if (bytes && g_utf8_validate(bytes, -1, NULL))
		stpcpy(name, bytes);
	g_free(bytes);
}

/* Whether the id is that name with other punctuation, and perhaps a number such as -2 after it. */
static bool is_made_from(const char *id, const char *name)
{
	for (; *name; name++) {
		if (!g_ascii_isalnum(*name))
			continue;
		while (*id && !g_ascii_isalnum(*id))
			id++;
		if (*id++ != *name)
			return false;
	}
	return !g_ascii_isalnum(*id) && !id[strspn(id, DIGITS "-_")];
}

bool element_find_name(const struct element *element, char *name)
{
	const char *id = element_attribute(element, "id");
	const char *label = element_attribute(element, "inkscape:label");
	/* Newer versions of Illustrator keep the typed name here, but authors use it too. */
	const char *typed = element_attribute(element, "data-name");

	if (!label)
		label = element_attribute(element, "serif:id");
	if (!label && id && typed && is_made_from(id, typed))
		label = typed;
	if (label && *label)
		stpcpy(name, label);
	else if (id && !is_editors_own(id, element->tag))
		unescape(id, name);
	else
		return false;
	join_bytes(name);
	return *g_strstrip(name) != '\0';
}
