#include "nav/portals.h"

#include <glib.h>
#include <string.h>

const char *portal_kind_name(enum portal_kind kind)
{
	static const char *const names[] = { "stairs", "lift", "escalator", "ramp" };

	return kind == PORTAL_UNKNOWN ? NULL : names[kind];
}

static enum portal_kind kind_of_first_word(const char *text)
{
	static const struct {
		const char *word;
		enum portal_kind kind;
	} words[] = {
		{ "stair", PORTAL_STAIRS },	   { "stairs", PORTAL_STAIRS },
		{ "staircase", PORTAL_STAIRS },	   { "stairway", PORTAL_STAIRS },
		{ "stairwell", PORTAL_STAIRS },	   { "lift", PORTAL_LIFT },
		{ "lifts", PORTAL_LIFT },	   { "elev", PORTAL_LIFT },
		{ "elevator", PORTAL_LIFT },	   { "elevators", PORTAL_LIFT },
		{ "escalator", PORTAL_ESCALATOR }, { "escalators", PORTAL_ESCALATOR },
		{ "ramp", PORTAL_RAMP },
	};
	size_t length = 0;

	text += strspn(text, " \t");
	while (g_ascii_isalpha(text[length]))
		length++;
	for (size_t i = 0; i < LENGTH(words); i++) {
		if (strlen(words[i].word) == length &&
		    strncasecmp(text, words[i].word, length) == 0)
			return words[i].kind;
	}
	return PORTAL_UNKNOWN;
}

/* An SVG's class is a list of words. */
static enum portal_kind kind_of_class(const char *text)
{
	while (text && kind_of_first_word(text) == PORTAL_UNKNOWN)
		text = *text ? strchr(text + 1, ' ') : NULL;
	return text ? kind_of_first_word(text) : PORTAL_UNKNOWN;
}

/* A floor's own name may have dots in it. */
size_t portal_name_length(const struct site *site, const char *name)
{
	for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
		if (dot > name && site_floor_named(site, dot + 1, NULL))
			return (size_t)(dot - name);
	}
	return strlen(name);
}

static struct shape *find(const struct hash_table *rings, const char *name)
{
	struct shape *first = hash_get(rings, hash_text(name));

	while (first && strcmp(first->portal_name, name) != 0)
		first = hash_next(rings, hash_text(name), first);
	return first;
}

static bool enter(struct hash_table *rings, struct pool *pool, struct shape *portal,
		  struct error *error)
{
	struct shape *first = find(rings, portal->portal_name);

	portal->partner = first ? first->partner : portal;
	if (first)
		first->partner = portal;
	return first || hash_add(rings, pool, hash_text(portal->portal_name), portal, error);
}

/*
 * "Lift.floor5" is one with "Lift.floor1", even in a site that leaves out floor 5. Otherwise,
 * closing the lift would leave it open under that name. So it comes after those that name a floor.
 */
static void cut_unknown_floor(const struct hash_table *rings, char *name)
{
	char *dot = strrchr(name, '.');

	if (!dot)
		return;
	*dot = '\0';

	const struct shape *first = find(rings, name);

	if (!first || strcmp(first->name, name) == 0)
		*dot = '.';
}

bool portals_join(struct shapes *shapes, struct error *error)
{
	struct hash_table rings = { 0 };

	for (int pass = 0; pass < 2; pass++) {
		for (struct shape *portal = shapes->all; portal < shapes->all + shapes->count;
		     portal++) {
			if (portal->role != ROLE_PORTALS || portal->portal_name)
				continue;

			size_t length = portal_name_length(shapes->site, portal->name);

			if (pass == 0 && !portal->name[length])
				continue;

			char *name = pool_strdup(shapes->pool, portal->name, error);

			if (!name)
				return false;
			name[length] = '\0';
			if (pass == 1)
				cut_unknown_floor(&rings, name);
			portal->portal_name = name;
			portal->partner = portal;
			portal->kind = kind_of_class(portal->class_name);
			if (portal->kind == PORTAL_UNKNOWN)
				portal->kind = kind_of_first_word(name);
			if (*name && !enter(&rings, shapes->pool, portal, error))
				return false;
		}
	}
	return true;
}
