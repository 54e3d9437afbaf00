#include "kiosk/route_job.h"

#include <stdio.h>

#define SLICE (4 * USEC_PER_MSEC)

/* How often a walk is searched for, if its marker is elsewhere each time that one is found. */
#define MAX_SEARCHES 8

struct route_place route_place_of(struct place place)
{
	struct route_place found = { place.floor, vertex_of(place.point),
				     grid_cell_at(&place.floor->grid, place.probe), place.object,
				     .id = place.object ? place.object->id : 0 };

	if (place.feature.overlay) {
		found.id = feature_id(place.feature);
		snprintf(found.feature, sizeof(found.feature), "%s",
			 feature_text(place.feature, place.feature.feature->name));
	}
	return found;
}

static void drop_route(struct route_job *job)
{
	route_destroy(job->route);
	job->route = NULL;
	route_overlays_return(&job->overlays);
}

bool route_job_plan(struct route_job *job, struct error *error)
{
	struct scene *scene = job->app->scene;

	drop_route(job);
	job->route = route_create(scene->site, scene->closures, &job->request, error);
	if (job->route && map_is_geographic(scene->map) &&
	    !route_overlays_borrow(&job->overlays, scene->items, error))
		drop_route(job);
	return job->route != NULL;
}

static void search_slice(struct job *base)
{
	struct route_job *job = (struct route_job *)base;
	struct route *route = job->route;
	usec_t end = clock_now() + SLICE;
	bool ok =
		route->is_prepared ||
		route_overlays_add(&job->overlays, &route->ground.shapes,
				   (uint32_t)floor_number(route->request.from.floor), &job->error);

	do
		ok = ok && route_advance(route, &base->cancelled, &job->error);
	while (ok && route->legs.count == 0 && clock_now() < end);
	if (ok && route->legs.count > 0 && job->found)
		ok = job->found(job, &job->error);
	job->has_failed = !ok;
}

static bool review(struct route_job *job, struct error *error)
{
	if (job->route->ground.site != job->app->scene->site)
		return fail(error, ERROR_NOT_NOW, "the map was replaced during the search");
	return !job->has_failed && (job->route->legs.count == 0 || job->conclude(job, error));
}

static void end_slice(struct job *base)
{
	struct route_job *job = (struct route_job *)base;
	bool ok = !base->cancelled && review(job, &job->error);

	if (ok && job->route->legs.count == 0) {
		base->priority = JOB_CONTINUED;
		jobs_submit(job->app->jobs, base);
		return;
	}
	drop_route(job);
	job->end(job, ok ? NULL : &job->error);
}

void route_job_submit(struct route_job *job)
{
	job->job = (struct job){ search_slice, end_slice, .priority = JOB_FOR_REQUEST };
	jobs_submit(job->app->jobs, &job->job);
}

bool walk_plan(struct route_job *job, const struct item *marker, struct error *error)
{
	const struct map *floor = scene_floor_of(job->app->scene, marker);
	struct vertex at = marker->marker.at;

	if (++job->searches > MAX_SEARCHES)
		return fail(error, ERROR_NOT_NOW, "the marker was moved during each of %d searches",
			    MAX_SEARCHES);
	job->marker_generation = marker->generation;
	job->request.from = (struct route_place){ floor, at, .cell = cell_under(&floor->grid, at) };
	return route_job_plan(job, error);
}

/* A way that goes from cell to cell can be joined at any of them. */
static bool goes_by_cells(const struct route *route, const struct leg *leg)
{
	return leg->cells.count > 0 && !route->request.options.smooth;
}

bool walk_find_rest(struct route_job *job, struct item *marker, struct error *error)
{
	struct scene *scene = job->app->scene;
	struct route *route = job->route;
	struct leg *leg = route->legs.all;

	if (!marker || marker->generation != job->marker_generation)
		return fail(error, ERROR_NOT_NOW, "the marker was removed during the search");

	struct cell here = cell_under(&leg->floor->grid, marker->marker.at);
	bool is_on_floor = scene_floor_of(scene, marker) == leg->floor;

	if (is_on_floor && cell_equals(here, route->request.from.cell))
		return true;
	for (size_t i = 1; is_on_floor && goes_by_cells(route, leg) && i < leg->cells.count; i++) {
		if (cell_equals(leg->cells.cells[i], here)) {
			leg->cells =
				(struct cell_list){ leg->cells.cells + i, leg->cells.count - i };
			return leg_find_points(&route->ground, leg, false, NULL, error);
		}
	}
	motion_halt(scene, marker);
	return walk_plan(job, marker, error);
}

static size_t count_stops(const struct route *route, const struct leg *leg)
{
	return goes_by_cells(route, leg) ? leg->cells.count : leg->points.count;
}

/*
 * The marker is near the first stop, and goes straight on to the next. But two hexagons have a
 * notch between them, and a smooth run is only known to be free from the cell's centre.
 */
static bool skips_first_stop(const struct route *route, const struct leg *leg)
{
	return count_stops(route, leg) > 1 &&
	       (leg->cells.count == 0 ||
		(goes_by_cells(route, leg) && leg->floor->grid.layout != LAYOUT_HEXAGONAL));
}

bool walk_start(const struct route_job *job, struct item *marker, double speed, struct error *error)
{
	struct scene *scene = job->app->scene;
	const struct route *route = job->route;
	const struct leg *first = route->legs.all, *end = first + route->legs.count;
	size_t count = 0;

	for (const struct leg *leg = first; leg < end; leg++)
		count += count_stops(route, leg);

	struct stop *stops = pool_alloc(&scene->items->pool, count, sizeof(*stops), error),
		    *next = stops;

	for (const struct leg *leg = first; stops && leg < end; leg++) {
		for (size_t i = leg == first && skips_first_stop(route, leg);
		     i < count_stops(route, leg); i++)
			*next++ = (struct stop){
				{ .at = goes_by_cells(route, leg)
						? vertex_of(grid_cell_center(&leg->floor->grid,
									     leg->cells.cells[i]))
						: leg->points.corners[i] },
				leg->floor->floor_id,
				leg->cells.count > 0,
			};
	}
	if (stops)
		motion_walk(scene, marker, stops, (size_t)(next - stops), speed, clock_now());
	return stops != NULL;
}
