#include "nav/route_ends.h"

#include <stdio.h>
#include <string.h>

/* A place on its way into an end. */
struct target {
	struct route_place place;
	const struct shape *shape; /* that it is, if that is at hand */
	int32_t id;
	bool is_start;
};

static bool add_spot(struct pool *pool, struct route_end *end, int tier, struct spot spot,
		     int32_t id, struct error *error)
{
	struct spot_list *list = &end->tiers[tier];
	struct spot *spots = pool_grow(pool, list->spots, list->count + 1, sizeof(spot), error);
	int32_t *ids =
		spots ? pool_grow(pool, end->ids[tier], list->count + 1, sizeof(id), error) : NULL;

	list->spots = spots ? spots : list->spots;
	if (!ids)
		return false;
	end->ids[tier] = ids;
	ids[list->count] = id;
	spots[list->count++] = spot;
	return true;
}

/* Its best cells go in the first tier, so a solid thing is not passed over for one further off. */
static bool add_cells(struct ground *ground, const struct target *target, uint32_t floor,
		      struct route_end *end, struct error *error)
{
	struct pool scratch = { .budget = ground->pool.budget };
	struct place_cells found = { 0 };
	bool ok = (target->is_start ? place_find_starts : place_find_goals)(
		&ground->terrains[floor], &target->place, &scratch, &found, error);

	for (int from = 0, tier = 0; ok && from<TIER_COUNT; tier += found.tiers[from++].count> 0) {
		for (size_t i = 0; ok && i < found.tiers[from].count; i++)
			ok = add_spot(
				&ground->pool, end, tier,
				(struct spot){ floor, NO_JUNCTION, found.tiers[from].cells[i] },
				target->id, error);
	}
	pool_clear(&scratch);
	return ok;
}

static bool add_itself(struct ground *ground, const struct target *target, struct route_end *end,
		       struct error *error)
{
	struct network *network = &ground->network;
	struct spot spot = { .floor = (uint32_t)floor_number(target->place.floor) };

	if (!network->has_floor[spot.floor])
		return add_cells(ground, target, spot.floor, end, error);
	return (target->shape ? network_join_shape(network, target->shape, &spot.junction, error)
			      : network_join_point(network, spot.floor, target->place.at,
						   &spot.junction, error)) &&
	       add_spot(&ground->pool, end, 0, spot, target->id, error);
}

static struct target target_of(const struct ground *ground, const struct shape *shape,
			       bool is_start)
{
	const struct map *floor = ground->site->floors[shape->floor];
	struct target target = { { floor, shape->inner,
				   grid_cell_at(&floor->grid, map_point_at(floor, shape->inner)),
				   .object = shape->object },
				 shape,
				 shape->id,
				 is_start };

	if (!shape->object)
		snprintf(target.place.feature, sizeof(target.place.feature), "%s", shape->name);
	return target;
}

/* The nearest to the door, of the rooms on that floor that have its name; or NULL. */
static const struct object *room_of(const struct map *floor, const struct shape *door)
{
	const struct object *best = NULL;
	double least = INFINITY;

	for (const struct object *room = map_object_by_name(floor, door->name); room;
	     room = room->next_namesake) {
		struct box box = box_of_rect(room->bounds);
		struct vertex edge = { clamp(door->inner.x, box.low.x, box.high.x),
				       clamp(door->inner.y, box.low.y, box.high.y) };
		double distance = distance_between(door->inner, edge) +
				  distance_between(door->inner, box_middle(box)) / 1024;

		if (distance < least && role_is_for_rooms(layer_role(room->layer))) {
			least = distance;
			best = room;
		}
	}
	return best;
}

bool door_has_room(const struct site *site, const struct shape *door)
{
	for (size_t i = 0; i < site->count; i++) {
		if (room_of(site->floors[i], door))
			return true;
	}
	return false;
}

/* Each floor may have its own Toilets. A hall may have doors on a floor where it has no shape. */
static bool is_door_of(const struct ground *ground, const struct shape *door,
		       const struct route_place *place)
{
	const char *name = place->object ? place->object->name : place->feature;

	if (door->role != ROLE_DOORS || !*name || strcmp(door->name, name) != 0)
		return false;

	const struct object *room = room_of(ground->site->floors[door->floor], door);

	return !room || room == place->object;
}

/* Of several doors, one that is walled in is passed over. */
static bool add_room(struct ground *ground, const struct target *room, struct route_end *end,
		     struct error *error)
{
	const struct shapes *shapes = &ground->shapes;
	size_t doors = 0, open = 0, before = end->tiers[0].count;
	char name[ROUTE_NAME_SIZE];

	for (const struct shape *door = shapes->all; door < shapes->all + shapes->count; door++) {
		if (!is_door_of(ground, door, &room->place))
			continue;

		struct target target = target_of(ground, door, room->is_start);

		target.id = room->id;
		doors++;
		open += !door->is_shut;
		if (!door->is_shut && !add_itself(ground, &target, end, error) &&
		    error->code != ERROR_NOT_NOW)
			return false;
	}
	if (doors == 0)
		return add_itself(ground, room, end, error);
	route_place_name(&room->place, name);
	return open > 0 ? end->tiers[0].count > before
			: fail(error, ERROR_NOT_NOW, "%s is closed", name);
}

static bool add_target(struct ground *ground, const struct target *target, struct route_end *end,
		       struct error *error)
{
	char name[ROUTE_NAME_SIZE];

	if (target->shape && isinf(target->shape->cost) && !target->is_start) {
		route_place_name(&target->place, name);
		return fail(error, ERROR_NOT_NOW, "%s is closed", name);
	}
	return target->shape && !role_is_for_rooms(target->shape->role)
		       ? add_itself(ground, target, end, error)
		       : add_room(ground, target, end, error);
}

bool route_end_add_place(struct ground *ground, const struct route_place *place, bool is_start,
			 struct route_end *end, struct error *error)
{
	struct target target = { *place, NULL, place->id, is_start };

	for (size_t i = 0; place->id && i < ground->shapes.count; i++) {
		const struct shape *shape = &ground->shapes.all[i];

		if (shape->id == place->id && shape->object == place->object)
			target.shape = shape;
	}
	return add_target(ground, &target, end, error);
}

bool route_end_add_shape(struct ground *ground, const struct shape *shape, struct route_end *end,
			 struct error *error)
{
	struct target target = target_of(ground, shape, false);

	return add_target(ground, &target, end, error);
}

bool portals_find_spots(struct ground *ground, struct error *error)
{
	struct shapes *shapes = &ground->shapes;

	for (struct shape *portal = shapes->all; portal < shapes->all + shapes->count; portal++) {
		if (portal->role != ROLE_PORTALS || portal->is_shut || portal->partner == portal)
			continue;

		struct target target = target_of(ground, portal, false);
		struct route_end end = { 0 };

		portal->has_spot = add_itself(ground, &target, &end, error) && end.tiers[0].spots;
		if (portal->has_spot)
			portal->spot = end.tiers[0].spots[0];
		else if (error->code != ERROR_NOT_NOW)
			return false;
		for (int tier = 0; tier < TIER_COUNT; tier++) {
			pool_free(&ground->pool, end.tiers[tier].spots);
			pool_free(&ground->pool, end.ids[tier]);
		}
	}
	return true;
}
