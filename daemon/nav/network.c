#include "nav/network.h"

#include <stdlib.h>

/* A corner is tried against no more than this many in a bucket, however many crowd there. */
#define MOST_TRIED 32

/* The junctions at lines' ends and corners, by squares that are twice the tolerance a side. */
struct buckets {
	uint32_t *firsts; /* one more than the junction's number, as `next_near` is */
	int shift;
};

static bool add_junction(struct network *network, uint32_t floor, struct vertex at,
			 uint32_t *number, struct error *error)
{
	/* One more marks the end of the last one's exits. */
	struct junction *junctions =
		pool_grow(network->shapes->pool, network->junctions,
			  (size_t)network->junction_count + 2, sizeof(*junctions), error);

	if (!junctions)
		return false;
	network->junctions = junctions;
	*number = network->junction_count++;
	junctions[*number] = (struct junction){ at, .floor = floor };
	return true;
}

static bool add_edge(struct network *network, uint32_t from, uint32_t to, const struct shape *shape,
		     struct error *error)
{
	struct network_edge *edges =
		pool_grow(network->shapes->pool, network->edges, (size_t)network->edge_count + 1,
			  sizeof(*edges), error);

	if (!edges)
		return false;
	network->edges = edges;
	edges[network->edge_count++] = (struct network_edge){ { from, to }, shape };
	network->junctions[from].degree++;
	network->junctions[to].degree++;
	return true;
}

/* Of the four that can hold what is near a point, the first is the point's own. */
static uint32_t *bucket_near(const struct network *network, struct buckets buckets, uint32_t floor,
			     struct vertex at, int which)
{
	struct vertex exact = vertex_scaled(at, 0.5 / network->tolerance);
	int64_t x = llrint(exact.x), y = llrint(exact.y);

	x += which & 1 ? exact.x < (double)x ? -1 : 1 : 0;
	y += which & 2 ? exact.y < (double)y ? -1 : 1 : 0;
	return &buckets.firsts[hash_mix(hash_combine(hash_mix((uint64_t)x) + floor, (uint64_t)y)) >>
			       buckets.shift];
}

/* Corners of one line are not joined to each other, or a closed one could be passed along them. */
static bool join_neighbours(struct network *network, struct buckets buckets, uint32_t number,
			    bool is_end, struct error *error)
{
	struct junction *own = &network->junctions[number];

	for (int which = 0; which < 4; which++) {
		uint32_t next = *bucket_near(network, buckets, own->floor, own->at, which);

		for (int tried = 0; next && tried < MOST_TRIED; tried++) {
			struct junction *other = &network->junctions[next - 1];

			if (other->floor == own->floor && (is_end || other->maker != own->maker) &&
			    fabs(other->at.x - own->at.x) <= network->tolerance &&
			    distance_between(other->at, own->at) <= network->tolerance) {
				own->is_on_path |= other->maker->role == ROLE_PATHS;
				if (!add_edge(network, number, next - 1, NULL, error))
					return false;
			}
			next = other->next_near;
		}
	}
	return true;
}

static bool find_corner(struct network *network, struct buckets buckets, const struct shape *shape,
			struct vertex at, bool is_end, uint32_t *number, struct error *error)
{
	uint32_t *bucket = bucket_near(network, buckets, shape->floor, at, 0), next = *bucket;

	for (int tried = 0; next && tried < MOST_TRIED; tried++) {
		const struct junction *other = &network->junctions[next - 1];

		*number = next - 1;
		if (other->floor == shape->floor && other->at.x == at.x && other->at.y == at.y)
			return true;
		next = other->next_near;
	}
	if (!add_junction(network, shape->floor, at, number, error))
		return false;
	network->junctions[*number].maker = shape;
	network->junctions[*number].is_on_path = shape->role == ROLE_PATHS;
	if (!join_neighbours(network, buckets, *number, is_end, error))
		return false;
	network->junctions[*number].next_near = *bucket;
	*bucket = *number + 1;
	return true;
}

static bool add_line(struct network *network, struct buckets buckets, struct shape *shape,
		     struct error *error)
{
	size_t count = shape->outline.count;
	uint32_t last = NO_JUNCTION, next;

	for (size_t i = 0; i < shape_edge_end(shape); i++, last = next) {
		struct vertex at = shape->outline.corners[i % count];
		bool starts = i == 0 || joint_jumps(shape->joints, i % count);
		bool is_end = starts || i + 1 >= count || joint_jumps(shape->joints, i + 1);
		bool is_on_curve = !is_end && shape->joints && shape->joints[i] == JOINT_CURVE;

		if (is_on_curve ? !add_junction(network, shape->floor, at, &next, error)
				: !find_corner(network, buckets, shape, at, is_end, &next, error))
			return false;
		if (!starts && next != last && !add_edge(network, last, next, shape, error))
			return false;
		shape->ends[i > 0] = next;
	}
	return true;
}

static bool is_in_network(const struct network *network, const struct shape *shape)
{
	if (!network->has_floor[shape->floor])
		return false;
	return shape->role == ROLE_PATHS ? shape->outline.count > 1
					 : !role_is_for_rooms(shape->role) && shape_is_line(shape);
}

bool network_build(struct network *network, struct error *error)
{
	struct shapes *shapes = network->shapes;
	struct shape *end = shapes->all + shapes->count;
	struct buckets buckets = { .shift = 63 };
	size_t corners = 0;

	for (const struct shape *shape = shapes->all; shape < end; shape++) {
		corners += shape->outline.count;
		if (shapes->wants_paths && shape->role == ROLE_PATHS && shape->outline.count > 1) {
			struct vertex at = shape->outline.corners[0];

			network->has_floor[shape->floor] = true;
			if (network->tolerance == 0)
				network->tolerance =
					1 / cost_between(shapes->site, at,
							 (struct vertex){ at.x + 1, at.y });
		}
	}
	if (network->tolerance == 0)
		return true;
	while ((size_t)1 << (64 - buckets.shift) < corners)
		buckets.shift--;
	buckets.firsts = pool_alloc(shapes->pool, (size_t)1 << (64 - buckets.shift),
				    sizeof(uint32_t), error);
	if (!buckets.firsts)
		return false;
	/* The paths come first, so that the ends of the others can tell whether they meet one. */
	for (int pass = 0; pass < 2; pass++) {
		for (struct shape *shape = shapes->all; shape < end; shape++) {
			if ((shape->role != ROLE_PATHS) == pass && is_in_network(network, shape) &&
			    !add_line(network, buckets, shape, error))
				return false;
		}
	}
	pool_free(shapes->pool, buckets.firsts);
	return true;
}

struct nearest {
	uint32_t edge;
	struct vertex at;
	double square; /* of the distance */
};

/* A door or a portal will do for a place too, if it is open and leads to a path. */
static bool may_be_joined(const struct network *network, const struct shape *shape, bool only_paths)
{
	return shape &&
	       (shape->role == ROLE_PATHS || (!only_paths && !shape->is_shut &&
					      (network->junctions[shape->ends[0]].is_on_path ||
					       network->junctions[shape->ends[1]].is_on_path)));
}

static struct nearest find_nearest(const struct network *network, uint32_t floor,
				   struct vertex point, bool only_paths)
{
	struct nearest best = { .square = INFINITY };

	for (uint32_t i = 0; i < network->edge_count; i++) {
		const struct network_edge *edge = &network->edges[i];
		const struct junction *from = &network->junctions[edge->ends[0]];

		if (from->floor != floor)
			continue;

		struct vertex at =
			nearest_on_segment(point, from->at, network->junctions[edge->ends[1]].at);
		double square =
			(at.x - point.x) * (at.x - point.x) + (at.y - point.y) * (at.y - point.y);

		if (square < best.square && may_be_joined(network, edge->shape, only_paths))
			best = (struct nearest){ i, at, square };
	}
	return best;
}

/* It splits the edge there, unless that is one of its ends. */
static bool join(struct network *network, uint32_t junction, struct nearest nearest,
		 struct error *error)
{
	if (isinf(nearest.square))
		return true;

	struct network_edge edge = network->edges[nearest.edge];
	uint32_t middle;

	for (int i = 0; i < 2; i++) {
		if (distance_between(network->junctions[edge.ends[i]].at, nearest.at) <
		    network->tolerance / 1024)
			return add_edge(network, junction, edge.ends[i], NULL, error);
	}
	if (!add_junction(network, network->junctions[junction].floor, nearest.at, &middle,
			  error) ||
	    !add_edge(network, middle, edge.ends[1], edge.shape, error))
		return false;
	network->edges[nearest.edge].ends[1] = middle;
	network->junctions[edge.ends[1]].degree--;
	network->junctions[middle].degree++;
	return add_edge(network, junction, middle, NULL, error);
}

bool network_join_point(struct network *network, uint32_t floor, struct vertex point,
			uint32_t *junction, struct error *error)
{
	return add_junction(network, floor, point, junction, error) &&
	       join(network, *junction, find_nearest(network, floor, point, false), error);
}

/*
 * A line that meets nothing was drawn to the middle of a path, or falls short of it. A door is then
 * joined as any place is. A portal has to touch the path, since a stray one would make a short cut.
 */
bool network_join_shape(struct network *network, const struct shape *shape, uint32_t *junction,
			struct error *error)
{
	if (shape->ends[0] == NO_JUNCTION || role_is_for_rooms(shape->role))
		return network_join_point(network, shape->floor, shape->inner, junction, error);

	struct junction first = network->junctions[shape->ends[0]],
			last = network->junctions[shape->ends[1]];

	if (first.is_on_path != last.is_on_path || (first.degree > 1) != (last.degree > 1)) {
		*junction = shape->ends[first.is_on_path != last.is_on_path ? first.is_on_path
									    : first.degree > 1];
		return true;
	}

	struct nearest nearest[] = { find_nearest(network, shape->floor, first.at, true),
				     find_nearest(network, shape->floor, last.at, true) };
	bool near = nearest[1].square < nearest[0].square;

	*junction = shape->ends[!near];
	return first.degree > 1 ||
	       (shape->role == ROLE_PORTALS && sqrt(nearest[near].square) > network->tolerance) ||
	       join(network, shape->ends[near], nearest[near], error);
}

/* What its own line and the areas that it crosses multiply an edge's length by. */
static double factor_of(const struct network *network, const struct network_edge *edge,
			const struct shape *const *areas, double *scratch)
{
	const struct junction *from = &network->junctions[edge->ends[0]];
	struct vertex to = network->junctions[edge->ends[1]].at;
	struct box box = box_hull((struct box){ from->at, from->at }, (struct box){ to, to });
	double factor = !edge->shape ? 1 : edge->shape->is_shut ? INFINITY : edge->shape->cost;

	for (; *areas; areas++) {
		const struct shape *area = *areas;
		double share =
			area->floor == from->floor && box_overlaps(area->box, box)
				? polygon_share_of_segment(area->outline, from->at, to, scratch)
				: 0;

		if (share > 1e-9)
			factor *= 1 - share + share * area->cost;
	}
	return factor;
}

static void add_exits(struct network *network, const struct shape *const *areas, double *scratch)
{
	struct junction *junctions = network->junctions;
	uint32_t end = 0;

	for (uint32_t i = 0; i <= network->junction_count; i++)
		junctions[i].first_exit = end += junctions[i].degree;
	for (uint32_t i = 0; i < network->edge_count; i++) {
		const uint32_t *ends = network->edges[i].ends;
		double factor = factor_of(network, &network->edges[i], areas, scratch);
		double cost = isinf(factor) ? factor
					    : factor * cost_between(network->shapes->site,
								    junctions[ends[0]].at,
								    junctions[ends[1]].at);

		for (int j = 0; j < 2; j++)
			network->exits[--junctions[ends[j]].first_exit] =
				(struct network_exit){ ends[!j], cost };
	}
}

bool network_finish(struct network *network, struct error *error)
{
	const struct shapes *shapes = network->shapes;

	if (network->junction_count == 0)
		return true;

	const struct shape **areas =
		pool_alloc(shapes->pool, shapes->count + 1, sizeof(struct shape *), error);
	size_t count = 0, corners = 0;

	for (size_t i = 0; areas && i < shapes->count; i++) {
		if (shapes->all[i].is_area && shape_has_weight(&shapes->all[i])) {
			areas[count++] = &shapes->all[i];
			corners = MAX(corners, shapes->all[i].outline.count);
		}
	}

	double *scratch =
		areas ? pool_alloc(shapes->pool, corners + 1, sizeof(double), error) : NULL;

	network->exits = scratch ? pool_alloc(shapes->pool, 2 * (size_t)network->edge_count + 1,
					      sizeof(*network->exits), error)
				 : NULL;
	if (network->exits)
		add_exits(network, areas, scratch);
	return network->exits != NULL;
}
