#include "kiosk/route_job.h"

#define SLICE (4 * USEC_PER_MSEC)

/* How often a walk is searched for, if its marker is elsewhere each time that one is found. */
#define MAX_SEARCHES 8

static void search_slice(struct job *base)
{
	struct route_job *job = (struct route_job *)base;
	usec_t end = clock_now() + SLICE;
	bool ok;

	do
		ok = route_advance(job->route, &job->error);
	while (ok && job->route->way.count == 0 && clock_now() < end);
	if (ok && job->route->way.count > 0 && job->found)
		ok = job->found(job, &job->error);
	job->has_failed = !ok;
}

static bool review(struct route_job *job, struct error *error)
{
	if (job->map_serial != job->app->scene->map->serial)
		return fail(error, ERROR_NOT_NOW, "the map was replaced during the search");
	return !job->has_failed && (job->route->way.count == 0 || job->conclude(job, error));
}

static void end_slice(struct job *base)
{
	struct route_job *job = (struct route_job *)base;
	bool ok = !base->cancelled && review(job, &job->error);

	if (ok && job->route->way.count == 0) {
		base->priority = JOB_CONTINUED;
		jobs_submit(job->app->jobs, base);
		return;
	}
	route_destroy(job->route);
	job->end(job, ok ? NULL : &job->error);
}

void route_job_submit(struct route_job *job)
{
	job->job = (struct job){ search_slice, end_slice, .priority = JOB_FOR_REQUEST };
	job->map_serial = job->app->scene->map->serial;
	jobs_submit(job->app->jobs, &job->job);
}

bool walk_plan(struct route_job *job, const struct item *marker, bool diagonal, struct error *error)
{
	const struct map *map = job->app->scene->map;
	struct route_place from = { .cell = cell_under(&map->grid, marker->marker.at) };

	if (++job->searches > MAX_SEARCHES)
		return fail(error, ERROR_NOT_NOW, "the marker was moved during each of %d searches",
			    MAX_SEARCHES);
	route_destroy(job->route);
	job->marker_generation = marker->generation;
	job->route = route_create(map, &from, &job->goal, diagonal, error);
	return job->route != NULL;
}

bool walk_find_rest(struct route_job *job, struct item *marker, struct cell_list *rest,
		    struct error *error)
{
	struct scene *scene = job->app->scene;

	if (!marker || marker->generation != job->marker_generation)
		return fail(error, ERROR_NOT_NOW, "the marker was removed during the search");

	struct cell here = cell_under(&scene->map->grid, marker->marker.at);

	for (*rest = job->route->way; rest->count > 0; rest->cells++, rest->count--) {
		if (cell_equals(*rest->cells, here))
			return true;
	}
	motion_halt(scene, marker);
	return walk_plan(job, marker, job->route->diagonal, error);
}
