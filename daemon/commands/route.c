/* `route` and `walk`. */
#include <stdlib.h>

#include "commands/item.h"
#include "commands/route_reply.h"
#include "kiosk/route_job.h"

struct route_call {
	struct route_job job;
	struct call *call;
	struct place_name sought;
	const char *reply;
};

static void end(struct route_job *job, const struct error *error)
{
	struct route_call *request = (struct route_call *)job;

	if (!job->job.cancelled)
		call_finish(request->call, error);
	free(request);
}

static struct route_options read_options(const struct call *call)
{
	const json_t *avoid = json_object_get(call->params, "avoid");
	struct route_options options = { (enum route_over)call_choice(call, "over"),
					 call_bool(call, "diagonal"), call_bool(call, "smooth"),
					 .clearance = (int)call_number(call, "clearance") };

	for (size_t i = 0; i < json_array_size(avoid); i++)
		options.avoided |= 1U << param_choice(param_find(call->command->params, "avoid"),
						      json_string_value(json_array_get(avoid, i)));
	return options;
}

static bool find_place(const struct call *call, const char *name, struct route_place *found,
		       struct error *error)
{
	struct place place;

	if (!call_place(call, name, &place, error))
		return false;
	*found = route_place_of(place);
	return true;
}

/* With `nearest`, anything but the name of objects is still just a place. */
static bool find_goal(struct route_call *own, struct error *error)
{
	const struct call *call = own->call;
	const struct scene *scene = call->app->scene;
	struct route_request *request = &own->job.request;

	if (!place_read_name(scene, json_object_get(call->params, "to"), &own->sought, error))
		return false;
	if (!call_bool(call, "nearest") || !own->sought.text ||
	    items_find(scene->items, own->sought.text))
		return find_place(call, "to", &request->to, error);
	request->sought = own->sought.text;
	request->to.floor = own->sought.floor;
	return true;
}

/* The route is from the marker, or with NULL from the call's `from`. */
static bool submit(struct call *call, struct route_job job, const struct item *marker,
		   struct error *error)
{
	struct route_call *own = malloc(sizeof(*own));

	if (!own)
		return fail_memory(error);
	*own = (struct route_call){ job, .call = call };
	own->job.app = call->app;
	own->job.end = end;
	own->job.request.options = read_options(call);
	if ((!marker && !find_place(call, "from", &own->job.request.from, error)) ||
	    !find_goal(own, error) ||
	    !(marker ? walk_plan(&own->job, marker, error) : route_job_plan(&own->job, error))) {
		free(own);
		return false;
	}
	session_wait(call->session, own, job_cancel);
	route_job_submit(&own->job);
	return true;
}

static bool write_reply(struct route_job *job, struct error *error)
{
	struct route_call *own = (struct route_call *)job;

	own->reply = route_write_reply(job->route, error);
	return own->reply != NULL;
}

static bool draw_line(struct route_job *job, struct error *error)
{
	struct route_call *own = (struct route_call *)job;
	struct legs legs = job->route->legs;

	if (!call_reply_text(own->call, own->reply, error))
		return false;
	if (!call_has(own->call, "id"))
		return true;

	struct polyline *parts =
		pool_alloc(&job->route->ground.pool, legs.count, sizeof(*parts), error);

	for (size_t i = 0; parts && i < legs.count; i++)
		parts[i] = (struct polyline){ .points = legs.all[i].points.corners,
					      legs.all[i].points.count,
					      .floor_id = legs.all[i].floor->floor_id };
	scene_changed(job->app->scene);
	return parts && put_line(own->call, parts, legs.count, error);
}

bool handle_route(struct call *call, struct error *error)
{
	return submit(call, (struct route_job){ .found = write_reply, .conclude = draw_line }, NULL,
		      error);
}

static bool start_walk(struct route_job *job, struct error *error)
{
	struct route_call *own = (struct route_call *)job;
	struct item *marker = call_item(own->call, &marker_kind);

	if (marker && marker->common.ttl == 0)
		state_changed(job->app);
	return walk_find_rest(job, marker, error) &&
	       (job->route->legs.count == 0 ||
		(write_reply(job, error) && call_reply_text(own->call, own->reply, error) &&
		 walk_start(job, marker, call_number(own->call, "speed"), error)));
}

bool handle_walk(struct call *call, struct error *error)
{
	const struct item *marker = call_marker(call, error);

	return marker && submit(call, (struct route_job){ .conclude = start_walk }, marker, error);
}
