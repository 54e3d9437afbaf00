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

struct errand {
	struct job job;
	struct control *control;
	struct call *call; /* NULL for a tap, and once the client has gone */
	uint64_t tap;	   /* its number, or 0 for a call */
	uint64_t map_count;
	/* On the event loop, with the way that was found. It may start another search. */
	bool (*conclude)(struct errand *errand, struct error *error);
	bool is_due; /* for another turn */

	/* Of a walk. */
	uint64_t marker_birth;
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

static bool write_reply(struct errand *errand, struct error *error)
{
	struct cell_list way = errand->route->way;
	size_t room = sizeof(REPLY_HEAD "]}") + way.count * strlen(LONGEST_CELL);

	if (!budget_take(errand->control->rooms.budget, room, error))
		return false;
	errand->reply_room = room;
	errand->reply = malloc(room);
	if (!errand->reply)
		return fail_memory(error);

	char *out = write_literal(errand->reply, REPLY_HEAD);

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
static bool find_turns(struct errand *errand, struct error *error)
{
	struct route *route = errand->route;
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
	errand->points = points;
	errand->point_count = count;
	return points != NULL;
}

static void take_turn(struct job *job, const atomic_bool *cancelled)
{
	struct errand *errand = (struct errand *)job;
	struct error *error = &errand->error;
	usec_t end = clock_now() + TURN;
	bool ok;

	do
		ok = route_advance(errand->route, error);
	while (ok && errand->route->way.count == 0 && clock_now() < end);
	if (ok && errand->route->way.count > 0)
		ok = (!errand->wants_reply || write_reply(errand, error)) &&
		     (!errand->wants_line || find_turns(errand, error));
	errand->has_failed = !ok;
}

static void forget_search(struct errand *errand)
{
	route_destroy(errand->route);
	free(errand->reply);
	budget_give(errand->control->rooms.budget, errand->reply_room);
	errand->route = NULL;
	errand->reply = NULL;
	errand->reply_room = 0;
}

static bool review(struct errand *errand, struct error *error)
{
	if (errand->map_count != errand->control->rooms.scene->map_count)
		return fail(error, ERROR_NOT_NOW, "the map was replaced during the search");
	if (errand->has_failed)
		return false;
	return errand->route->way.count == 0 || errand->conclude(errand, error);
}

static void end_turn(struct job *job)
{
	struct errand *errand = (struct errand *)job;
	bool is_wanted =
		errand->tap ? errand->tap == errand->control->steering_taps : errand->call != NULL;

	if (!is_wanted)
		return;

	bool ok = review(errand, &errand->error);

	errand->is_due = ok && errand->route->way.count == 0;
	if (errand->is_due || !errand->call)
		return;
	if (ok) {
		errand->call->result_text = errand->reply;
		errand->reply = NULL;
	}
	call_finish(errand->call, ok ? NULL : &errand->error);
}

/* Only here has the worker done with the job, so that it can be given it again. */
static void release(struct job *job)
{
	struct errand *errand = (struct errand *)job;

	if (errand->is_due) {
		errand->is_due = false;
		worker_submit(errand->control->router, job);
		return;
	}
	forget_search(errand);
	free(errand);
}

static void abandon(void *data)
{
	((struct errand *)data)->call = NULL;
}

/* Takes over the draft's route. With none, from a route_create() that failed, it just fails. */
static bool send_off(const struct errand *draft, struct error *error)
{
	if (!draft->route)
		return false;

	struct errand *errand = malloc(sizeof(*errand));

	if (!errand) {
		route_destroy(draft->route);
		return fail_memory(error);
	}
	*errand = *draft;
	errand->job = (struct job){ .run = take_turn, .finish = end_turn, .destroy = release };
	errand->map_count = errand->control->rooms.scene->map_count;
	errand->wants_reply = errand->call != NULL;
	if (errand->call)
		call_wait(errand->call, errand, abandon);
	worker_submit(errand->control->router, &errand->job);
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

static bool draw_line(struct errand *errand, struct error *error)
{
	struct call *call = errand->call;

	if (!errand->wants_line)
		return true;

	const struct item *old = call_item(call, ITEM_LINE);
	struct outline_style style = old ? old->outline->style : (struct outline_style){ 0 };
	struct item_terms terms = call_terms(call, old);

	if (call_sets(call, old, "color"))
		style.color = call_color(call, "color");
	if (call_sets(call, old, "width"))
		style.width = call_number(call, "width");

	struct outline *outline = outline_create(call->control->rooms.budget, &style,
						 errand->points, errand->point_count, error);

	if (!outline || !items_put_outline(call->scene->items, &terms, outline, error))
		return false;
	scene_changed(call->scene);
	return true;
}

bool handle_route(struct call *call, struct error *error)
{
	struct errand draft = { .control = call->control,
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

static bool plan_walk(struct errand *errand, const struct item *marker, bool diagonal,
		      struct error *error)
{
	const struct map *map = errand->control->rooms.scene->map;
	struct route_place from = { .cell = cell_under(&map->grid, marker->marker.at) };

	if (++errand->searches > MAX_SEARCHES)
		return fail(error, ERROR_NOT_NOW, "the marker was moved during each of %d searches",
			    MAX_SEARCHES);
	forget_search(errand);
	errand->marker_birth = marker->birth;
	errand->route = route_create(map, &from, &errand->goal, diagonal, error);
	return errand->route != NULL;
}

static bool start_walk(struct errand *errand, struct error *error)
{
	struct scene *scene = errand->control->rooms.scene;
	struct call *call = errand->call;
	struct item *marker = call ? call_item(call, ITEM_MARKER) : scene->motion.steering.marker;

	if (!marker || marker->birth != errand->marker_birth)
		return fail(error, ERROR_NOT_NOW, "the marker was removed during the search");

	struct cell_list way = errand->route->way;
	struct cell here = cell_under(&scene->map->grid, marker->marker.at);
	size_t passed = 0;

	while (passed < way.count && !cell_equals(way.cells[passed], here))
		passed++;
	if (passed == way.count) {
		motion_halt(scene, marker);
		return plan_walk(errand, marker, errand->route->diagonal, error);
	}
	if (call)
		drop_first_cells(errand->reply, passed);
	if (!motion_walk(scene, marker, way.cells + passed, way.count - passed,
			 call ? call_number(call, "speed") : scene->motion.steering.speed,
			 clock_now(), error))
		return false;
	scene_changed(scene);
	return true;
}

bool handle_walk(struct call *call, struct error *error)
{
	struct errand draft = { .control = call->control, .call = call, .conclude = start_walk };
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

	struct errand draft = {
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
