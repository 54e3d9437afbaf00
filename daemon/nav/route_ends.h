/* The spots at which a route may start, end or change floor. */
#pragma once

#include "nav/ground.h"
#include "nav/place_cells.h"
#include "nav/site_search.h"

/* A route uses the first of these tiers that has a way: see enum route_tier. */
struct route_end {
	struct spot_list tiers[TIER_COUNT];
	int32_t *ids[TIER_COUNT]; /* for each spot, that of the object which it is for; or 0 */
};

/* Each adds to an end, and fails if there is nothing to add. A room is reached by its doors. */
bool route_end_add_place(struct ground *ground, const struct route_place *place, bool is_start,
			 struct route_end *end, struct error *error);
bool route_end_add_shape(struct ground *ground, const struct shape *shape, struct route_end *end,
			 struct error *error);

/* Gives the portals that can be used their spots. */
bool portals_find_spots(struct ground *ground, struct error *error);

/* Whether some room has the door's name, on any floor. */
bool door_has_room(const struct site *site, const struct shape *door);
