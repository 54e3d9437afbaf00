#include "nav/site_check.h"

#include "nav/portals.h"
#include "nav/route.h"

struct check {
	struct ground ground;
	void (*report)(void *data, const char *sentence);
	void *data;
	struct route_end *ends; /* one for each shape */
	struct site_search *search;
	size_t *sizes; /* by a search's origin: the rooms that were reached from there */
};

static void complain(const struct check *check, const struct shape *shape, const char *what,
		     const char *fault)
{
	const struct map *floor = check->ground.site->floors[shape->floor];
	const char *path = shape->object->layer->path ? shape->object->layer->path : floor->path;
	struct error sentence;

	if (shape->object->line > 0)
		error_set(&sentence, ERROR_INVALID, "%s:%lu: the %s \"%.200s\" %s", path,
			  shape->object->line, what, shape->name, fault);
	else
		error_set(&sentence, ERROR_INVALID, "%s: object %d, the %s \"%.200s\", %s", path,
			  shape->id - floor->id_base, what, shape->name, fault);
	check->report(check->data, sentence.message);
}

static bool is_room(const struct shape *shape)
{
	return shape->role == ROLE_NONE && *shape->name;
}

static bool has_partner(const struct shape *portal)
{
	const struct shape *other = portal->partner;

	while (other != portal && other->floor == portal->floor)
		other = other->partner;
	return other != portal;
}

static bool leads_to_a_line(const struct network *network, const struct shape *portal)
{
	return portal->ends[0] == NO_JUNCTION || network->junctions[portal->ends[0]].degree > 1 ||
	       network->junctions[portal->ends[1]].degree > 1;
}

static void check_door_or_portal(const struct check *check, const struct shape *shape)
{
	if (shape->role == ROLE_DOORS && !door_has_room(check->ground.site, shape))
		complain(check, shape, "door", "has no room of its name");
	if (shape->role != ROLE_PORTALS)
		return;
	if (!has_partner(shape))
		complain(check, shape, "portal", "has no partner of its name on another floor");
	else if (!shape->has_spot || !leads_to_a_line(&check->ground.network, shape))
		complain(check, shape, "portal", "touches no path, and no free cell");
	if (shape->kind == PORTAL_UNKNOWN)
		complain(check, shape, "portal",
			 "is not known as stairs, a lift, an escalator or a ramp, so no route can "
			 "avoid it");
}

/* Each spot that has not been reached starts a search of its own, and so a part of the site. */
static bool find_part(struct check *check, struct spot spot, uint32_t *part, struct error *error)
{
	return site_search_add_start(check->search, spot, error) &&
	       site_search_run(check->search, SIZE_MAX, error) != SEARCH_FAILED &&
	       site_search_origin(check->search, spot, part, error);
}

/* Counts the room in the part of each of its best spots. */
static bool count_room(struct check *check, struct spot_list spots, uint32_t *largest,
		       struct error *error)
{
	for (uint32_t i = 0, part, last = 0; i < spots.count; i++, last = part) {
		size_t *sizes = find_part(check, spots.spots[i], &part, error)
					? pool_grow(&check->ground.pool, check->sizes,
						    (size_t)part + 1, sizeof(*sizes), error)
					: NULL;

		if (!sizes)
			return false;
		check->sizes = sizes;
		sizes[part] += part != last;
		*largest = sizes[part] > sizes[*largest] ? part : *largest;
	}
	return true;
}

static bool is_in_part(struct check *check, const struct route_end *end, uint32_t part)
{
	for (int tier = 0; tier < TIER_COUNT; tier++) {
		for (size_t i = 0; i < end->tiers[tier].count; i++) {
			uint32_t origin;

			if (site_search_origin(check->search, end->tiers[tier].spots[i], &origin,
					       NULL) &&
			    origin == part)
				return true;
		}
	}
	return false;
}

static bool find_ends(struct check *check, struct error *error)
{
	struct ground *ground = &check->ground;

	check->ends =
		pool_alloc(&ground->pool, ground->shapes.count + 1, sizeof(*check->ends), error);
	for (size_t i = 0; check->ends && i < ground->shapes.count; i++) {
		if (is_room(&ground->shapes.all[i]) &&
		    !route_end_add_shape(ground, &ground->shapes.all[i], &check->ends[i], error) &&
		    error->code != ERROR_NOT_NOW)
			return false;
	}
	return check->ends != NULL;
}

static bool run(struct check *check, struct error *error)
{
	struct ground *ground = &check->ground;
	const struct shapes *shapes = &ground->shapes;
	uint32_t largest = 0;

	if (!ground_prepare(ground, error) || !find_ends(check, error) ||
	    !portals_find_spots(ground, error) || !network_finish(&ground->network, error))
		return false;
	check->search = site_search_create(&ground->network, &ground->field,
					   (struct spot_list){ 0 }, false, error);
	for (size_t i = 0; i < shapes->count; i++) {
		if (!check->search || !count_room(check, check->ends[i].tiers[0], &largest, error))
			return false;
	}
	for (size_t i = 0; i < shapes->count; i++) {
		check_door_or_portal(check, &shapes->all[i]);
		if (is_room(&shapes->all[i]) && !is_in_part(check, &check->ends[i], largest))
			complain(check, &shapes->all[i], "room",
				 "cannot be reached from most other rooms");
	}
	return check->search != NULL;
}

/* The named objects of a game's map are no rooms, so it needs a sign that routes are meant. */
static bool is_for_routes(const struct site *site)
{
	const struct map *map = site->floors[0];

	return site_has_floors(site) || map->roles & (1 << ROLE_DOORS | 1 << ROLE_PORTALS) ||
	       (map->plan && map->roles & ~(1U << ROLE_NONE));
}

bool site_check(struct site *site, void (*report)(void *data, const char *sentence), void *data,
		struct error *error)
{
	struct check check = { .report = report, data };

	if (!is_for_routes(site))
		return true;

	bool ok = ground_init(&check.ground, site, error);

	check.ground.shapes.wants_paths = site_prefers_paths(site);
	check.ground.shapes.wants_rooms = true;
	ok = ok && run(&check, error);
	site_search_destroy(check.search);
	ground_clear(&check.ground);
	return ok;
}
