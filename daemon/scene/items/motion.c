#include "scene/items/motion.h"

#include <math.h>

#include "map/blocked_cells.h"
#include "nav/collision.h"
#include "scene/scene.h"

/* A camera that was moved off its marker makes up two thirds of the way in this many seconds. */
#define CATCH_UP 0.15
/* After a stall, a steered marker goes on rather than leaps. */
#define LONGEST_STEP (USEC_PER_SEC / 4)

/* How many map pixels count as one cell, across and down: from a centre to a neighbour's is 1. */
static struct vertex stride_of(const struct grid *grid)
{
	struct size box = grid_box(grid);

	if (grid->layout == LAYOUT_ORTHOGONAL)
		return (struct vertex){ box.width, box.height };
	if (grid->layout != LAYOUT_HEXAGONAL)
		return (struct vertex){ box.width * M_SQRT1_2, box.height * M_SQRT1_2 };
	if (grid->stagger_x)
		return (struct vertex){ (box.width + grid->hex_side) / sqrt(3), box.height };
	return (struct vertex){ box.width, (box.height + grid->hex_side) / sqrt(3) };
}

static bool is_steered(const struct steering *steering)
{
	return steering->marker && !steering->is_stuck &&
	       (steering->heading.x != 0 || steering->heading.y != 0);
}

bool motion_moves(const struct scene *scene, const struct item *marker)
{
	const struct steering *steering = &scene->motion.steering;

	return marker->marker.is_moving || (marker == steering->marker && is_steered(steering));
}

bool motion_is_running(const struct scene *scene)
{
	return !TAILQ_EMPTY(&scene->motion.moving) || is_steered(&scene->motion.steering);
}

static struct world_point world_point_of(const struct scene *scene, struct marker marker,
					 struct vertex at)
{
	double zoom = scene->camera.pose.zoom;
	struct world_point near = { llround(at.x * zoom), llround(at.y * zoom) };
	struct projection projection = projection_near(near, zoom);

	marker.at = at;

	struct offset foot = marker_lay_out(&marker, projection).foot;

	return (struct world_point){ (int64_t)projection.origin.x + foot.x,
				     (int64_t)projection.origin.y + foot.y };
}

/* `lag` is the share that stays of how far off the marker the camera was. */
static void track(struct scene *scene, double lag)
{
	struct motion *motion = &scene->motion;
	const struct marker *marker = &motion->followed->marker;

	camera_track(&scene->camera, world_point_of(scene, *marker, motion->followed_from),
		     world_point_of(scene, *marker, marker->at), lag);
	scene->camera.is_tracking |= motion_moves(scene, motion->followed);
	motion->followed_from = marker->at;
}

static void set_off(struct scene *scene, const struct item *marker, usec_t now)
{
	if (marker == scene->motion.followed && !scene->camera.is_tracking) {
		scene->camera.is_tracking = true;
		scene->motion.followed_until = now;
	}
	scene_changed(scene);
}

static void end_journey(struct scene *scene, struct item *item)
{
	TAILQ_REMOVE(&scene->motion.moving, item, other_link);
	pool_free(&scene->items->pool, item->marker.journey.rest);
	item->marker.is_moving = false;
}

void motion_halt(struct scene *scene, struct item *marker)
{
	if (!marker->marker.is_moving)
		return;
	marker->marker.interruptions++;
	end_journey(scene, marker);
	scene_changed(scene);
}

static void start_journey(struct scene *scene, struct item *item, struct journey journey)
{
	motion_halt(scene, item);
	item->marker.journey = journey;
	item->marker.is_moving = true;
	TAILQ_INSERT_TAIL(&scene->motion.moving, item, other_link);
	set_off(scene, item, journey.from.time);
}

static void change_floor(struct scene *scene, struct item *item, const struct map *floor,
			 struct vertex to)
{
	const struct map *before = scene_floor_of(scene, item);
	struct vertex from = item->marker.at;

	items_move_to_floor(scene->items, item, floor->floor_id, floor == scene->map,
			    map_layer_like(floor, item->marker.style.layer));
	items_move(scene->items, item, to);
	enter_leave_after_ride(scene, item, before, from);
	if (item == scene->motion.followed)
		scene_show_floor(scene, floor);
}

void motion_glide(struct scene *scene, struct item *marker, const struct map *floor,
		  struct vertex to, usec_t duration, usec_t now)
{
	struct vertex from = marker->marker.at;
	bool stays_on_floor = floor->floor_id == marker->marker.floor_id;

	motion_unstick(scene);
	if (duration > 0 && stays_on_floor) {
		start_journey(
			scene, marker,
			(struct journey){ .from = { from, now }, .to = { to, now + duration } });
		return;
	}
	motion_halt(scene, marker);
	scene->items->declutter.has_jumped |= marker->marker.label != NULL;
	if (stays_on_floor) {
		items_move(scene->items, marker, to);
		enter_leave_after_jump(scene, marker, from, to);
	} else {
		change_floor(scene, marker, floor, to);
	}
	if (marker == scene->motion.followed)
		track(scene, 0);
	scene_changed(scene);
}

void motion_walk(struct scene *scene, struct item *marker, struct stop *stops, size_t count,
		 double speed, usec_t now)
{
	struct waypoint here = { marker->marker.at, now };
	const struct map *floor = scene_floor_of(scene, marker);
	struct vertex stride = stride_of(&floor->grid), last = here.at;
	double length = 0;

	for (struct stop *stop = stops; stop < stops + count; last = stop++->waypoint.at) {
		struct vertex at = stop->waypoint.at;

		if (stop->floor_id == floor->floor_id) {
			length += hypot((at.x - last.x) / stride.x, (at.y - last.y) / stride.y);
		} else {
			floor = site_floor(scene->site, stop->floor_id);
			stride = stride_of(&floor->grid);
		}
		stop->waypoint.time = now + (usec_t)(length / speed * USEC_PER_SEC);
	}
	items_renew(scene->items, marker);
	start_journey(scene, marker, (struct journey){ here, here, stops, .count = count });
}

/* A cell of a walk can have been blocked since the route was found. */
static bool is_barred(const struct map *map, struct vertex from, struct vertex to)
{
	struct cell here = cell_under(&map->grid, from), there = cell_under(&map->grid, to);

	return (here.col != there.col || here.row != there.row) && map_is_blocked(map, there);
}

static struct vertex point_on_leg(const struct journey *journey, usec_t time)
{
	struct waypoint from = journey->from, to = journey->to;

	if (time >= to.time || time <= from.time)
		return time >= to.time ? to.at : from.at;
	return vertex_between(from.at, to.at,
			      (double)(time - from.time) / (double)(to.time - from.time));
}

static void advance_journey(struct scene *scene, struct item *item, usec_t time)
{
	const struct motion_listener *listener = &scene->motion.listener;
	struct journey *journey = &item->marker.journey;
	struct vertex at = item->marker.at;
	bool barred;

	for (;;) {
		struct vertex next = point_on_leg(journey, time);

		barred = journey->next > 0 && journey->rest[journey->next - 1].minds_walls &&
			 is_barred(scene_floor_of(scene, item), at, next);
		if (barred)
			break;
		enter_leave_along(scene, item, at, next);
		at = next;
		if (time < journey->to.time || journey->next == journey->count)
			break;

		const struct stop *stop = &journey->rest[journey->next++];

		journey->from = journey->to;
		journey->to = stop->waypoint;
		if (stop->floor_id != item->marker.floor_id) {
			items_move(scene->items, item, at);
			at = stop->waypoint.at;
			journey->from = journey->to;
			change_floor(scene, item, site_floor(scene->site, stop->floor_id), at);
		}
	}
	items_move(scene->items, item, at);
	if (barred) {
		motion_halt(scene, item);
	} else if (time >= journey->to.time) {
		end_journey(scene, item);
		if (listener->arrived)
			listener->arrived(listener->data, item);
	}
}

static void advance_steering(struct scene *scene, usec_t time)
{
	struct steering *steering = &scene->motion.steering;

	if (time <= steering->until || !is_steered(steering))
		return;

	const struct map *floor = scene_floor_of(scene, steering->marker);
	struct vertex stride = stride_of(&floor->grid), from = steering->marker->marker.at;
	double cells =
		steering->speed * (double)MIN(time - steering->until, LONGEST_STEP) / USEC_PER_SEC;
	struct vertex to = map_slide(floor, from,
				     (struct vertex){ steering->heading.x * stride.x * cells,
						      steering->heading.y * stride.y * cells });

	motion_halt(scene, steering->marker);
	steering->until = time;
	/* A step that is too short to count says nothing of walls. */
	steering->is_stuck =
		to.x == from.x && to.y == from.y && cells * fmin(stride.x, stride.y) > 0.01;
	items_move(scene->items, steering->marker, to);
	enter_leave_along(scene, steering->marker, from, to);
}

void motion_head(struct scene *scene, struct vertex heading, usec_t now)
{
	struct steering *steering = &scene->motion.steering;

	if (is_steered(steering))
		advance_steering(scene, now);
	else
		steering->until = now;
	steering->heading = heading;
	steering->is_stuck = false;
	if (steering->marker)
		set_off(scene, steering->marker, now);
}

void motion_unstick(struct scene *scene)
{
	struct steering *steering = &scene->motion.steering;

	if (steering->is_stuck)
		steering->until = clock_now();
	steering->is_stuck = false;
}

void motion_steer(struct scene *scene, struct item *marker, double speed, bool diagonal)
{
	struct steering *steering = &scene->motion.steering;

	*steering =
		(struct steering){ marker, speed, diagonal, steering->heading, false, clock_now() };
	if (marker)
		camera_drift(&scene->camera, (struct screen_delta){ 0 }, steering->until);
	scene_changed(scene);
}

void motion_follow(struct scene *scene, struct item *marker)
{
	scene->motion.followed = marker;
	scene->camera.is_tracking = false;
	if (marker) {
		scene_show_floor(scene, scene_floor_of(scene, marker));
		scene->motion.followed_from = marker->marker.at;
		camera_stop(&scene->camera);
		track(scene, 0);
	}
	scene_changed(scene);
}

void motion_forget(struct scene *scene, struct item *item)
{
	if (item->kind != &marker_kind)
		return;
	motion_halt(scene, item);
	if (item == scene->motion.followed)
		motion_follow(scene, NULL);
	if (item == scene->motion.steering.marker)
		scene->motion.steering.marker = NULL;
}

void motion_advance(struct scene *scene, usec_t time)
{
	struct motion *motion = &scene->motion;

	advance_steering(scene, time);
	for (struct item *item = TAILQ_FIRST(&motion->moving), *next; item; item = next) {
		next = TAILQ_NEXT(item, other_link);
		advance_journey(scene, item, time);
	}
	if (!motion->followed ||
	    !(scene->camera.is_tracking || motion_moves(scene, motion->followed)))
		return;

	double seconds = (double)(time - MIN(motion->followed_until, time)) / USEC_PER_SEC;

	motion->followed_until = time;
	track(scene, exp(-seconds / CATCH_UP));
}
