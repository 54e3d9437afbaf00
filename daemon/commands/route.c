/* `route`, `walk`, and the taps that steer. Searches take turns on one worker. */
#include <stdlib.h>
#include <string.h>

#include "commands/item.h"
#include "commands/table.h"
#include "nav/collision.h"
#include "nav/route.h"
#include "scene/place.h"

#define TURN (4 * USEC_PER_MSEC)
/* How often a walk is searched for, if its marker is elsewhere each time that one is found. */
#define MAX_SEARCHES 8

#define REPLY_HEAD "{\"cells\":["
#define LONGEST_CELL "{\"col\":-2147483648,\"row\":-2147483648},"

struct route_job {
	struct job job;
	struct control *control;
	struct call *call; /* NULL for a tap, and once the client has gone */
	uint64_t tap;	   /* its number, or 0 for a call */
	uint64_t map_count;
	/* On the event loop, with the way that was found. It may start another search. */
	bool (*conclude)(struct route_job *route_job, struct error *error);
	bool is_due; /* for another turn */

	/* Of a walk. */
	uint64_t marker_generation;
	struct route_place goal;
	int searches;

	/* The worker's, during a turn. */
	struct route *route;
	bool wants_reply, wants_line, has_failed;
	struct error error;
	char *reply; /* JSON text, since a long route would take jansson long on the event loop */
	size_t reply_room;
	struct vertex *points;
	size_t point_count;
};

/* printf() would take longer over a long route than the search does. */
static char *write_number(char *out, int32_t number)
{
	uint32_t rest = number < 0 ? -(uint32_t)number : (uint32_t)number;

	*out = '-';
	out += 1 + (number < 0);
	for (uint64_t power = 10; power <= rest; power *= 10)
		out++;
	for (char *digit = out; *--digit = (char)('0' + rest % 10), rest >= 10;)
		rest /= 10;
	return out;
}

#define write_literal(out, text) ((char *)mempcpy(out, text, sizeof(text) - 1))

static bool write_reply(struct route_job *route_job, struct error *error)
{
	struct cell_list way = route_job->route->way;
	size_t room = sizeof(REPLY_HEAD "]}") + way.count * strlen(LONGEST_CELL);

	if (!budget_take(route_job->control->rooms.budget, room, error))
		return false;
	route_job->reply_room = room;
	route_job->reply = malloc(room);
	if (!route_job->reply)
		return fail_memory(error);

	char *out = write_literal(route_job->reply, REPLY_HEAD);

	for (size_t i = 0; i < way.count; i++) {
		out = write_number(write_literal(out, "{\"col\":"), way.cells[i].col);
		out = write_number(write_literal(out, ",\"row\":"), way.cells[i].row);
		out = write_literal(out, "},");
	}
	memcpy(out - 1, "]}", sizeof("]}"));
	return true;
}

static void drop_first_cells(char *reply, size_t count)
{
	char *first = reply + strlen(REPLY_HEAD), *kept = first;

	for (size_t i = 0; i < count; i++)
		kept = strchr(kept + 1, '{');
	if (kept != first)
		memmove(first, kept, strlen(kept) + 1);
}

/* Centres are whole half pixels, so this is exact. */
static bool goes_straight_on(struct vertex before, struct vertex at, struct vertex after)
{
	return (at.x - before.x) * (after.y - at.y) == (at.y - before.y) * (after.x - at.x);
}

/* The centres of the cells at which the way starts, turns and ends. */
static bool find_turns(struct route_job *route_job, struct error *error)
{
	struct route *route = route_job->route;
	struct vertex *points = pool_alloc(&route->pool, route->way.count, sizeof(*points), error);
	size_t count = 0;

	for (size_t i = 0; points && i < route->way.count; i++) {
		struct map_point center =
			grid_cell_center(&route->terrain.grid, route->way.cells[i]);
		struct vertex point = { map_point_x(center), map_point_y(center) };

		if (count >= 2 && goes_straight_on(points[count - 2], points[count - 1], point))
			count--;
		points[count++] = point;
	}
	route_job->points = points;
	route_job->point_count = count;
	return points != NULL;
}

static void take_turn(struct job *job, const atomic_bool *cancelled)
{
	struct route_job *route_job = (struct route_job *)job;
	struct error *error = &route_job->error;
	usec_t end = clock_now() + TURN;
	bool ok;

	do
		ok = route_advance(route_job->route, error);
	while (ok && route_job->route->way.count == 0 && clock_now() < end);
	if (ok && route_job->route->way.count > 0)
		ok = (!route_job->wants_reply || write_reply(route_job, error)) &&
		     (!route_job->wants_line || find_turns(route_job, error));
	route_job->has_failed = !ok;
}

static void forget_search(struct route_job *route_job)
{
	route_destroy(route_job->route);
	free(route_job->reply);
	budget_give(route_job->control->rooms.budget, route_job->reply_room);
	route_job->route = NULL;
	route_job->reply = NULL;
	route_job->reply_room = 0;
}

static bool review(struct route_job *route_job, struct error *error)
{
	if (route_job->map_count != route_job->control->rooms.scene->map_count)
		return fail(error, ERROR_NOT_NOW, "the map was replaced during the search");
	if (route_job->has_failed)
		return false;
	return route_job->route->way.count == 0 || route_job->conclude(route_job, error);
}

static void end_turn(struct job *job)
{
	struct route_job *route_job = (struct route_job *)job;
	bool is_wanted = route_job->tap ? route_job->tap == route_job->control->steering_taps
					: route_job->call != NULL;

	if (!is_wanted)
		return;

	bool ok = review(route_job, &route_job->error);

	route_job->is_due = ok && route_job->route->way.count == 0;
	if (route_job->is_due || !route_job->call)
		return;
	if (ok) {
		route_job->call->result_text = route_job->reply;
		route_job->reply = NULL;
	}
	call_finish(route_job->call, ok ? NULL : &route_job->error);
}

/* Only here has the worker done with the job, so that it can be given it again. */
static void release(struct job *job)
{
	struct route_job *route_job = (struct route_job *)job;

	if (route_job->is_due) {
		route_job->is_due = false;
		worker_submit(route_job->control->router, job);
		return;
	}
	forget_search(route_job);
	free(route_job);
}

static void abandon(void *data)
{
	((struct route_job *)data)->call = NULL;
}

/* Takes over the draft's route. With none, from a route_create() that failed, it just fails. */
static bool send_off(const struct route_job *draft, struct error *error)
{
	if (!draft->route)
		return false;

	struct route_job *route_job = malloc(sizeof(*route_job));

	if (!route_job) {
		route_destroy(draft->route);
		return fail_memory(error);
	}
	*route_job = *draft;
	route_job->job = (struct job){ .run = take_turn, .finish = end_turn, .destroy = release };
	route_job->map_count = route_job->control->rooms.scene->map_count;
	route_job->wants_reply = route_job->call != NULL;
	if (route_job->call)
		call_wait(route_job->call, route_job, abandon);
	worker_submit(route_job->control->router, &route_job->job);
	return true;
}

static bool find_place(const struct call *call, const char *name, struct route_place *found,
		       struct error *error)
{
	struct place place;

	if (!place_find(call->scene, json_object_get(call->params, name), &place, error))
		return false;
	*found = (struct route_place){ .cell = grid_cell_at(&call->scene->map->grid, place.probe),
				       .object = place.object };
	return true;
}

static bool draw_line(struct route_job *route_job, struct error *error)
{
	struct call *call = route_job->call;

	if (!route_job->wants_line)
		return true;

	const struct item *old = call_item(call, ITEM_LINE);
	struct polyline_style style = old ? old->polyline->style : (struct polyline_style){ 0 };
	struct item_common common = call_common(call, old);

	if (call_sets(call, old, "color"))
		style.color = call_color(call, "color");
	if (call_sets(call, old, "width"))
		style.width = call_number(call, "width");

	struct polyline *polyline =
		polyline_create(call->control->rooms.budget, &style, route_job->points,
				route_job->point_count, error);

	if (!polyline || !items_put_polyline(call->scene->items, &common, polyline, error))
		return false;
	scene_changed(call->scene);
	return true;
}

bool handle_route(struct call *call, struct error *error)
{
	struct route_job draft = { .control = call->control,
				   .call = call,
				   .conclude = draw_line,
				   .wants_line = call_has(call, "id") };
	struct route_place from, to;

	if (!find_place(call, "from", &from, error) || !find_place(call, "to", &to, error))
		return false;
	draft.route =
		route_create(call->scene->map, &from, &to, call_bool(call, "diagonal"), error);
	return send_off(&draft, error);
}

static bool plan_walk(struct route_job *route_job, const struct item *marker, bool diagonal,
		      struct error *error)
{
	const struct map *map = route_job->control->rooms.scene->map;
	struct route_place from = { .cell = cell_under(&map->grid, marker->marker.at) };

	if (++route_job->searches > MAX_SEARCHES)
		return fail(error, ERROR_NOT_NOW, "the marker was moved during each of %d searches",
			    MAX_SEARCHES);
	forget_search(route_job);
	route_job->marker_generation = marker->generation;
	route_job->route = route_create(map, &from, &route_job->goal, diagonal, error);
	return route_job->route != NULL;
}

static bool start_walk(struct route_job *route_job, struct error *error)
{
	struct scene *scene = route_job->control->rooms.scene;
	struct call *call = route_job->call;
	struct item *marker = call ? call_item(call, ITEM_MARKER) : scene->motion.steering.marker;

	if (!marker || marker->generation != route_job->marker_generation)
		return fail(error, ERROR_NOT_NOW, "the marker was removed during the search");

	struct cell_list way = route_job->route->way;
	struct cell here = cell_under(&scene->map->grid, marker->marker.at);
	size_t passed = 0;

	while (passed < way.count && !cell_equals(way.cells[passed], here))
		passed++;
	if (passed == way.count) {
		motion_halt(scene, marker);
		return plan_walk(route_job, marker, route_job->route->diagonal, error);
	}
	if (call)
		drop_first_cells(route_job->reply, passed);
	if (!motion_walk(scene, marker, way.cells + passed, way.count - passed,
			 call ? call_number(call, "speed") : scene->motion.steering.speed,
			 clock_now(), error))
		return false;
	scene_changed(scene);
	return true;
}

bool handle_walk(struct call *call, struct error *error)
{
	struct route_job draft = { .control = call->control, .call = call, .conclude = start_walk };
	const struct item *marker = call_marker(call, error);

	return marker && find_place(call, "to", &draft.goal, error) &&
	       plan_walk(&draft, marker, call_bool(call, "diagonal"), error) &&
	       send_off(&draft, error);
}

void routes_steer_to(struct control *control, struct screen_point point)
{
	const struct scene *scene = control->rooms.scene;
	const struct steering *steering = &scene->motion.steering;

	if (!scene->map || !steering->marker)
		return;

	struct route_job draft = {
		.control = control,
		.tap = ++control->steering_taps,
		.conclude = start_walk,
		.goal = { .cell = grid_cell_at(&scene->map->grid,
					       place_on_screen(scene, point).probe),
			  .or_beside = true },
	};

	if (plan_walk(&draft, steering->marker, steering->diagonal, &draft.error))
		send_off(&draft, &draft.error);
}
