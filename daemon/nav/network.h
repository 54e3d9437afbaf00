/*
 * The lines that routes follow, on all floors, as a graph. It is built for each route, and so
 * is never out of date.
 */
#pragma once

#include "nav/shapes.h"

struct junction {
	struct vertex at;
	uint32_t floor;
	uint32_t degree;
	uint32_t first_exit; /* its exits end where the next junction's start */
	uint32_t next_near;  /* in the same bucket, while lines are joined */
	const struct shape *maker;
	bool is_on_path;
};

struct network_edge {
	uint32_t ends[2];
	const struct shape *shape; /* NULL for one that joins two lines, or a place to a line */
};

struct network_exit {
	uint32_t to;
	double cost;
};

/* Starts as { shapes }. */
struct network {
	struct shapes *shapes;
	struct junction *junctions;
	struct network_edge *edges;
	struct network_exit *exits;
	uint32_t junction_count, edge_count;
	double tolerance;		 /* in map pixels */
	bool has_floor[SITE_MAX_FLOORS]; /* that floor has paths, and its routes follow them */
};

bool network_build(struct network *network, struct error *error);

/* The junction of a point that is joined to the nearest line of its floor, which has paths. */
bool network_join_point(struct network *network, uint32_t floor, struct vertex point,
			uint32_t *junction, struct error *error);
/* The same for a door or a portal. That of a line is its loose end. */
bool network_join_shape(struct network *network, const struct shape *shape, uint32_t *junction,
			struct error *error);

/* Once all is joined: gives each junction its exits, with what they cost. */
bool network_finish(struct network *network, struct error *error);

/* What costs are counted in: metres on a geographic map, and map pixels on any other. */
static inline double cost_between(const struct site *site, struct vertex from, struct vertex to)
{
	return map_is_geographic(site->floors[0]) ? site_metres(site, from, to)
						  : distance_between(from, to);
}
