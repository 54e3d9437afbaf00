/* The shapes that matter to one route, from all floors and overlays: paths, doors, portals, areas.
 */
#pragma once

#include <jansson.h>

#include "map/site.h"

/* In the order of the command table's choices. */
enum portal_kind {
	PORTAL_UNKNOWN = -1,
	PORTAL_STAIRS,
	PORTAL_LIFT,
	PORTAL_ESCALATOR,
	PORTAL_RAMP,
};

/* Where a search can be: on a floor's network, or on one of its cells. */
struct spot {
	uint32_t floor;	   /* its number */
	uint32_t junction; /* of the network, or NO_JUNCTION */
	struct cell cell;
};

#define NO_JUNCTION UINT32_MAX

struct shape {
	int32_t id;
	const char *name, *class_name;
	enum layer_role role;
	uint32_t floor;
	const struct object *object; /* NULL if it is from an overlay */
	struct vertex inner;
	double cost; /* INFINITY if it is closed */

	/* A point has one corner. */
	struct polygon outline;
	const uint8_t *joints;
	bool is_area;
	struct box box;

	bool is_shut;	  /* a door or a portal that is closed, or avoided */
	uint32_t ends[2]; /* the junctions of a line that is in the network */

	/* Of a portal. Those of one name form a ring. */
	const char *portal_name;
	enum portal_kind kind;
	struct shape *partner;
	bool has_spot;
	struct spot spot;
};

/* Starts with its first seven members. */
struct shapes {
	struct pool *pool;
	const struct site *site;
	const json_t *closures; /* an object whose members' names are closed; or NULL */
	const char *sought;	/* a name or a class, whose shapes are wanted too; or NULL */
	unsigned avoided;	/* a bit for each portal_kind */
	bool wants_paths;
	bool wants_rooms; /* all that have a name */

	struct shape *all;
	size_t count;
};

/* Whether one is worth adding. It needs no outline yet. */
bool shapes_want(const struct shapes *shapes, const struct shape *shape);
bool shapes_add(struct shapes *shapes, struct shape shape, struct error *error);
bool shapes_add_objects(struct shapes *shapes, struct error *error);
/* Once all are added: works out what is closed, and which portals are joined. */
bool shapes_finish(struct shapes *shapes, struct error *error);

bool shape_is_sought(const struct shapes *shapes, const struct shape *shape);

/* Whether crossing it costs other than open ground. A path's cost is only for going along it. */
static inline bool shape_has_weight(const struct shape *shape)
{
	return shape->cost != 1 && shape->role != ROLE_PATHS;
}

static inline bool shape_is_line(const struct shape *shape)
{
	return !shape->is_area && shape->outline.count > 1;
}

/* Its edges are numbered by the corner that they end at. */
static inline size_t shape_edge_end(const struct shape *shape)
{
	return shape->outline.count + shape->is_area;
}
