/* A tap on the map sends the steered marker there. */

#include <stdlib.h>

#include "kiosk/route_job.h"
#include "scene/place.h"

static bool start_walk(struct route_job *job, struct error *error)
{
	const struct steering *steering = &job->app->scene->motion.steering;

	return walk_find_rest(job, steering->marker, error) &&
	       (job->route->legs.count == 0 ||
		walk_start(job, steering->marker, steering->speed, error));
}

static void end(struct route_job *job, const struct error *error)
{
	if (job->app->tap_route == &job->job)
		job->app->tap_route = NULL;
	free(job);
}

void walk_to_tap(struct app *app, struct screen_point point)
{
	const struct scene *scene = app->scene;
	const struct steering *steering = &scene->motion.steering;
	struct place place = place_on_screen(scene, point);
	struct route_job *job = steering->marker ? malloc(sizeof(*job)) : NULL;

	if (!job)
		return;
	if (app->tap_route)
		job_cancel(app->tap_route);
	*job = (struct route_job){
		.app = app,
		.conclude = start_walk,
		.end = end,
		.request = { .to = route_place_of(place),
			     .options = { OVER_USUAL, .diagonal = steering->diagonal } },
	};
	job->request.to.or_beside = true;
	if (!walk_plan(job, steering->marker, &job->error)) {
		free(job);
		return;
	}
	app->tap_route = &job->job;
	route_job_submit(job);
}
