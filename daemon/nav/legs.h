/* A route that has been found, as a leg for each floor in turn. */
#pragma once

#include "nav/ground.h"
#include "nav/site_search.h"

struct leg {
	const struct map *floor;
	struct cell_list cells; /* that the search went through; none on a network */
	struct polygon points;	/* where it starts, turns and ends */
	double length, metres;
	const struct shape *via; /* the portal at its end; NULL on the last */
};

struct legs {
	struct leg *all;
	size_t count;
};

/* Both are from the ground's pool. The second is for a site of one floor. */
bool legs_of_spots(struct ground *ground, struct spot_list way, struct legs *legs,
		   struct error *error);
bool legs_of_cells(struct ground *ground, struct cell_list way, struct legs *legs,
		   struct error *error);

/* Gives a leg across cells its points and its length, anew. With `smooth`, see smooth.h. */
bool leg_find_points(struct ground *ground, struct leg *leg, bool smooth,
		     const atomic_bool *cancelled, struct error *error);
