/* A route's search as a job, a slice at a time so that a long one holds up no other; and walks. */
#pragma once

#include "app/app.h"
#include "kiosk/route_overlays.h"
#include "nav/route.h"
#include "scene/place.h"

/* The first member of its owner's struct, which is all zeroes but for its app, its request and the
 * callbacks. */
struct route_job {
	struct job job;
	struct app *app;
	struct route_request request;
	struct route *route;
	struct route_overlays overlays;
	bool has_failed;
	struct error error;

	/* On the worker, once the way is found. May be NULL. */
	bool (*found)(struct route_job *job, struct error *error);
	/* Then on the event loop. It may put a new search in the place of `route`. */
	bool (*conclude)(struct route_job *job, struct error *error);
	/* Last, and always, to free it. The error means nothing if it was cancelled. */
	void (*end)(struct route_job *job, const struct error *error);

	/* Of a walk. */
	uint64_t marker_generation;

	int searches;
};

struct route_place route_place_of(struct place place);

/* Gives it a `route` for its request, in place of any that it had. If that fails, it has none. */
bool route_job_plan(struct route_job *job, struct error *error);
void route_job_submit(struct route_job *job);

/* The same as route_job_plan(), from where the marker is. */
bool walk_plan(struct route_job *job, const struct item *marker, struct error *error);

/*
 * For `conclude`: cuts the route to what is still ahead of the marker, which may be NULL. If the
 * marker has left it meanwhile, a new search is planned instead, and that has no legs yet.
 */
bool walk_find_rest(struct route_job *job, struct item *marker, struct error *error);

/* Then this sets the marker off. */
bool walk_start(const struct route_job *job, struct item *marker, double speed,
		struct error *error);

/* The steered marker goes as near as it can. Only the last tap counts, and none on a panel. */
void walk_to_tap(struct app *app, struct screen_point point);
