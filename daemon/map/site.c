#include "map/site.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "map/mercator.h"
#include "map/properties.h"

#define EARTH_RADIUS 6371008.8 /* the mean, in metres */

static bool find_scale(struct site *site, struct map *floor, struct error *error)
{
	static const char *const names[] = { "metres_per_pixel", "meters_per_pixel" };
	double scale = 0;

	for (size_t i = 0; i < LENGTH(names) && scale == 0; i++) {
		if (!properties_number(floor, PROPERTIES_OF(floor), names[i], 1e-9, 1e9, &scale,
				       error))
			return false;
	}
	if (site->metres_per_pixel == 0)
		site->metres_per_pixel = scale;
	return scale == 0 || scale == site->metres_per_pixel ||
	       map_warn(floor, error,
			"its metres_per_pixel is not used, since a site has one scale, and a lower "
			"floor has %g",
			site->metres_per_pixel);
}

struct site *site_create(struct map *const *floors, size_t count, struct error *error)
{
	struct site *site = calloc(1, sizeof(*site) + count * sizeof(struct map *));
	bool ok = true;

	if (!site) {
		for (size_t i = 0; i < count; i++)
			map_destroy(floors[i]);
		return no_memory(error);
	}
	atomic_init(&site->holders, 1);
	site->path = floors[0]->path;
	site->bounds = NO_BOX;
	for (; site->count < count; site->count++) {
		struct map *floor = site->floors[site->count] = floors[site->count];

		floor->site = site;
		floor->floor_id = site->last_floor_id = (int)site->count;
		site->bounds = box_hull(site->bounds, floor->bounds);
		ok = ok && find_scale(site, floor, error);
	}
	if (ok)
		return site;
	site_release(site);
	return NULL;
}

struct site *site_of_map(struct map *map, struct error *error)
{
	return map ? site_create(&map, 1, error) : NULL;
}

struct site *site_hold(struct site *site)
{
	atomic_fetch_add(&site->holders, 1);
	return site;
}

void site_release(struct site *site)
{
	if (!site || atomic_fetch_sub(&site->holders, 1) > 1)
		return;
	for (size_t i = 0; i < site->count; i++)
		map_destroy(site->floors[i]);
	free(site);
}

size_t floor_number(const struct map *floor)
{
	size_t number = 0;

	while (floor->site->floors[number] != floor)
		number++;
	return number;
}

bool floor_names_match(const char *a, const char *b)
{
	while (*a &&
	       g_unichar_tolower(g_utf8_get_char(a)) == g_unichar_tolower(g_utf8_get_char(b))) {
		a = g_utf8_next_char(a);
		b = g_utf8_next_char(b);
	}
	return !*a && !*b;
}

struct map *site_floor_named(const struct site *site, const char *name, struct error *error)
{
	char names[600] = "";

	if (!site_has_floors(site))
		return fail_null(error, ERROR_NO_SUCH,
				 "no floor is named \"%.200s\": this map is not a site", name);
	for (size_t i = 0; i < site->count; i++) {
		if (floor_names_match(site->floors[i]->floor_name, name))
			return site->floors[i];
	}
	for (size_t i = 0; error && i < site->count; i++)
		snprintf(names + strlen(names), sizeof(names) - strlen(names), "%s\"%s\"",
			 i > 0 ? ", " : "", site->floors[i]->floor_name);
	return fail_null(error, ERROR_NO_SUCH, "no floor is named \"%.200s\"; there are %s", name,
			 names);
}

struct map *site_floor(const struct site *site, int floor_id)
{
	for (size_t i = 0; i < site->count; i++) {
		if (site->floors[i]->floor_id == floor_id)
			return site->floors[i];
	}
	return NULL;
}

void site_inherit_floor_ids(struct site *site, const struct site *old)
{
	bool goes_by_name = site_has_floors(site) && site_has_floors(old);

	site->last_floor_id = old->last_floor_id;
	for (size_t i = 0; i < site->count; i++) {
		struct map *floor = site->floors[i];
		const struct map *namesake =
			goes_by_name ? site_floor_named(old, floor->floor_name, NULL) : NULL;

		if (!goes_by_name && i == 0) {
			floor->floor_id = old->floors[0]->floor_id;
		} else if (namesake) {
			floor->floor_id = namesake->floor_id;
		} else {
			do
				site->last_floor_id = (site->last_floor_id + 1) % INT16_MAX;
			while (site_floor(old, site->last_floor_id));
			floor->floor_id = site->last_floor_id;
		}
	}
}

struct map *site_floor_of_object(const struct site *site, int32_t id)
{
	for (size_t i = 0; i < site->count; i++) {
		if (map_object_by_id(site->floors[i], id))
			return site->floors[i];
	}
	return NULL;
}

double site_metres(const struct site *site, struct vertex from, struct vertex to)
{
	const struct map *map = site->floors[0];

	if (!map_is_geographic(map))
		return distance_between(from, to) * site->metres_per_pixel;

	struct position a = mercator_to(vertex_scaled(from, 1 / map->pyramid->size.x));
	struct position b = mercator_to(vertex_scaled(to, 1 / map->pyramid->size.x));
	double north = sin((b.lat - a.lat) * (M_PI / 360)),
	       east = sin((b.lon - a.lon) * (M_PI / 360));
	double haversine =
		north * north + cos(a.lat * (M_PI / 180)) * cos(b.lat * (M_PI / 180)) * east * east;

	return 2 * EARTH_RADIUS * asin(fmin(sqrt(haversine), 1));
}
