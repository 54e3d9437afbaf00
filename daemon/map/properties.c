#include "map/properties.h"

#include <glib.h>
#include <string.h>

#include "protocol/json_guard.h"
#include "protocol/text.h"

static const char *const blocking_names[] = { "blocked", "solid", "collides" };

/* Before there are threads, in whatever program reads maps. */
__attribute__((constructor)) static void guard_jansson(void)
{
	json_guard_install();
}

json_t *properties_parse(const char *text, struct error *error)
{
	if (text)
		return json_guard_load(text, strlen(text), 0, error);

	json_t *empty = json_object();

	return empty ? empty : no_memory(error);
}

json_t *properties_resolve(struct property_sources sources, struct error *error)
{
	json_t *all = properties_parse(sources.texts[0], error), *value;
	const char *name;

	for (size_t i = 1; all && i < LENGTH(sources.texts); i++) {
		if (!sources.texts[i])
			continue;

		json_t *inherited = properties_parse(sources.texts[i], error);
		bool ok = inherited != NULL;

		/* json_object_update_missing() would not tell of a failure. */
		json_object_foreach(inherited, name, value)
			ok = ok &&
			     (json_object_get(all, name) || json_object_set(all, name, value) == 0);
		json_decref(inherited);
		if (!ok) {
			json_decref(all);
			return no_memory(error);
		}
	}
	return all;
}

json_t *property_named(json_t *properties, const char *name)
{
	json_t *value = json_object_get(properties, name);

	for (void *each = json_object_iter(properties); each && !value;
	     each = json_object_iter_next(properties, each)) {
		if (strcasecmp(json_object_iter_key(each), name) == 0)
			value = json_object_iter_value(each);
	}
	return json_is_null(value) ? NULL : value;
}

/* Tiled's new properties are strings unless one picks a type, so "true" and "1" count too. */
static bool is_true(const json_t *value)
{
	bool truth = false;

	if (json_is_string(value))
		return text_to_bool(json_string_value(value), &truth) && truth;
	return json_is_true(value) || json_number_value(value) != 0;
}

/* This is much quicker than parsing, and rules out most. */
static bool mentions(struct property_sources sources, const char *name)
{
	for (size_t i = 0; i < LENGTH(sources.texts); i++) {
		if (sources.texts[i] && strcasestr(sources.texts[i], name))
			return true;
	}
	return false;
}

bool properties_block(struct property_sources sources, bool *blocks, struct error *error)
{
	*blocks = false;
	for (size_t i = 0; !*blocks && i < LENGTH(blocking_names); i++) {
		if (!mentions(sources, blocking_names[i]))
			continue;

		json_t *properties = properties_resolve(sources, error), *value;
		const char *name;

		if (!properties)
			return false;
		json_object_foreach(properties, name, value)
			*blocks |= text_is(name, blocking_names[i]) && is_true(value);
		json_decref(properties);
	}
	return true;
}

bool properties_keep(json_t *properties, struct pool *pool, const char **text, struct error *error)
{
	size_t size =
		json_object_size(properties) ? json_dumpb(properties, NULL, 0, JSON_COMPACT) : 0;
	char *kept = size > 0 ? pool_alloc(pool, size + 1, 1, error) : NULL;
	bool ok =
		properties && (json_object_size(properties) == 0 ||
			       (kept && json_dumpb(properties, kept, size, JSON_COMPACT) == size));

	json_decref(properties);
	*text = kept;
	return ok || (size > 0 && !kept ? false : fail_memory(error));
}

static bool is_spelling_of(const char *typed, const char *name)
{
	for (; *name; typed++, name++) {
		if ((*typed == '-' || *typed == ' ' ? '_' : g_ascii_tolower(*typed)) != *name)
			return false;
	}
	return *typed == '\0';
}

bool properties_number(struct map *map, struct property_sources sources, const char *name,
		       double min, double max, double *number, struct error *error)
{
	if (!mentions(sources, strrchr(name, '_') + 1))
		return true;

	json_t *properties = properties_resolve(sources, error), *value;
	const char *typed;
	bool ok = properties != NULL;

	json_object_foreach(properties, typed, value) {
		double found = json_number_value(value);

		if (!is_spelling_of(typed, name))
			continue;
		if ((!json_is_string(value) || text_to_number(json_string_value(value), &found)) &&
		    found >= min && found <= max)
			*number = found;
		else if (map)
			ok = ok &&
			     map_warn(map, error,
				      "a %s is left out, since it is not a number from %g to %g",
				      name, min, max);
	}
	json_decref(properties);
	return ok;
}
