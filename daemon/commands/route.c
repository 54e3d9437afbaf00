/* `route` and `walk`. */
#include <stdlib.h>
#include <string.h>

#include "commands/item.h"
#include "kiosk/route_job.h"

#define REPLY_HEAD "{\"cells\":["
#define LONGEST_CELL "{\"col\":-2147483648,\"row\":-2147483648},"

struct route_call {
	struct route_job job;
	struct call *call;
	bool draws_line;
	char *reply; /* as text, since jansson would take ten times as long as the search */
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

static bool write_reply(struct route_call *request, struct cell_list way, struct error *error)
{
	size_t room = sizeof(REPLY_HEAD "]}") + way.count * strlen(LONGEST_CELL);

	if (!budget_take(request->job.app->budget, room, error))
		return false;
	request->reply_room = room;
	request->reply = malloc(room);
	if (!request->reply)
		return fail_memory(error);

	char *out = write_literal(request->reply, REPLY_HEAD);

	for (size_t i = 0; i < way.count; i++) {
		out = write_number(write_literal(out, "{\"col\":"), way.cells[i].col);
		out = write_number(write_literal(out, ",\"row\":"), way.cells[i].row);
		out = write_literal(out, "},");
	}
	memcpy(out - 1, "]}", sizeof("]}"));
	return true;
}

/* Centres are whole half pixels, so this is exact. */
static bool goes_straight_on(struct vertex before, struct vertex at, struct vertex after)
{
	return (at.x - before.x) * (after.y - at.y) == (at.y - before.y) * (after.x - at.x);
}

/* The centres of the cells at which the way starts, turns and ends. */
static bool find_turns(struct route_call *request, struct error *error)
{
	struct route *route = request->job.route;
	struct vertex *points = pool_alloc(&route->pool, route->way.count, sizeof(*points), error);
	size_t count = 0;

	for (size_t i = 0; points && i < route->way.count; i++) {
		struct vertex point =
			vertex_of(grid_cell_center(&route->terrain.grid, route->way.cells[i]));

		if (count >= 2 && goes_straight_on(points[count - 2], points[count - 1], point))
			count--;
		points[count++] = point;
	}
	request->points = points;
	request->point_count = count;
	return points != NULL;
}

static void end(struct route_job *job, const struct error *error)
{
	struct route_call *request = (struct route_call *)job;

	if (!job->job.cancelled)
		call_finish(request->call, error);
	free(request->reply);
	budget_give(job->app->budget, request->reply_room);
	free(request);
}

/* Takes over the job's route. With none, after route_create() has failed, it just fails. */
static bool submit(struct call *call, const struct route_job *job, bool draws_line,
		   struct error *error)
{
	if (!job->route)
		return false;

	struct route_call *request = malloc(sizeof(*request));

	if (!request) {
		route_destroy(job->route);
		return fail_memory(error);
	}
	*request = (struct route_call){ *job, call, .draws_line = draws_line };
	session_wait(call->session, request, job_cancel);
	route_job_submit(&request->job);
	return true;
}

static bool find_place(const struct call *call, const char *name, struct route_place *found,
		       struct error *error)
{
	struct place place;

	if (!call_place(call, name, &place, error))
		return false;
	*found = (struct route_place){ .cell = grid_cell_at(&call->app->scene->map->grid,
							    place.probe),
				       .object = place.object };
	return true;
}

static bool digest_way(struct route_job *job, struct error *error)
{
	struct route_call *request = (struct route_call *)job;

	return write_reply(request, job->route->way, error) &&
	       (!request->draws_line || find_turns(request, error));
}

static bool draw_line(struct route_job *job, struct error *error)
{
	struct route_call *request = (struct route_call *)job;

	if (!call_reply_text(request->call, request->reply, error))
		return false;
	if (!request->draws_line)
		return true;
	scene_changed(job->app->scene);
	return put_line(request->call, request->points, request->point_count, error) != NULL;
}

bool handle_route(struct call *call, struct error *error)
{
	struct route_job job = {
		.app = call->app, .found = digest_way, .conclude = draw_line, .end = end
	};
	struct route_place from, to;

	if (!find_place(call, "from", &from, error) || !find_place(call, "to", &to, error))
		return false;
	job.route =
		route_create(call->app->scene->map, &from, &to, call_bool(call, "diagonal"), error);
	return submit(call, &job, call_has(call, "id"), error);
}

static bool start_walk(struct route_job *job, struct error *error)
{
	struct route_call *request = (struct route_call *)job;
	struct item *marker = call_item(request->call, &marker_kind);
	struct cell_list rest;

	if (!walk_find_rest(job, marker, &rest, error))
		return false;
	return rest.count == 0 ||
	       (write_reply(request, rest, error) &&
		call_reply_text(request->call, request->reply, error) &&
		motion_walk(job->app->scene, marker, rest.cells, rest.count,
			    call_number(request->call, "speed"), clock_now(), error));
}

bool handle_walk(struct call *call, struct error *error)
{
	struct route_job job = { .app = call->app, .conclude = start_walk, .end = end };
	const struct item *marker = call_marker(call, error);

	return marker && find_place(call, "to", &job.goal, error) &&
	       walk_plan(&job, marker, call_bool(call, "diagonal"), error) &&
	       submit(call, &job, false, error);
}
