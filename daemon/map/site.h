/*
 * What is loaded: floors, each of which is a map. A plain map is a site of one floor with no name.
 * Any thread that holds it may read its floors' grids and objects, which never change.
 */
#pragma once

#include "map/map.h"

#define SITE_MAX_FLOORS 256
/* As a floor_id: what is fixed to the screen, or follows the floor that is shown. */
#define EVERY_FLOOR (-1)

struct site {
	atomic_uint holders;
	const char *path;	 /* of its file, or of its one map; or NULL */
	struct box bounds;	 /* round those of all floors */
	double metres_per_pixel; /* 0 if it has no scale */
	int last_floor_id;	 /* a line may still have a leg on a floor that has gone */
	size_t count;
	struct map *floors[]; /* the lowest first */
};

/* Takes over the maps, also if it fails. The second takes NULL, and then just fails. */
struct site *site_create(struct map *const *floors, size_t count, struct error *error);
struct site *site_of_map(struct map *map, struct error *error);

struct site *site_hold(struct site *site);
void site_release(struct site *site); /* takes NULL */

static inline bool site_has_floors(const struct site *site)
{
	return site->floors[0]->floor_name != NULL;
}

/* Where it is among the floors. */
size_t floor_number(const struct map *floor);

/* Whether two names are of one floor. Letter case does not count. */
bool floor_names_match(const char *a, const char *b);

/* NULL if there is none. The first says which there are. */
struct map *site_floor_named(const struct site *site, const char *name, struct error *error);
struct map *site_floor(const struct site *site, int floor_id);

/*
 * Gives each floor the id of its namesake in the site that this one replaces, so that items keep
 * their floors. A plain map counts as the namesake of any site's first floor.
 */
void site_inherit_floor_ids(struct site *site, const struct site *old);

/* The floor that an object is on, or NULL if no object has that id. */
struct map *site_floor_of_object(const struct site *site, int32_t id);

/* How far it is between two near points. It is 0 if the site has no scale. */
double site_metres(const struct site *site, struct vertex from, struct vertex to);
