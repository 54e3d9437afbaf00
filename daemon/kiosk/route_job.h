/* A route's search as a job, a slice at a time so that a long one holds up no other; and walks. */
#pragma once

#include "app/app.h"
#include "nav/route.h"

/* The first member of its owner's struct, which is all zeroes but for the callbacks. */
struct route_job {
	struct job job;
	struct app *app;
	struct route *route;
	uint64_t map_serial;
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
	struct route_place goal;
	int searches;
};

/* It has its `route`. */
void route_job_submit(struct route_job *job);

/* Gives it a route from the marker to `goal`. */
bool walk_plan(struct route_job *job, const struct item *marker, bool diagonal,
	       struct error *error);

/*
 * For `conclude`: the part of the way that is still ahead of the marker, which may be NULL. If the
 * marker has left the way meanwhile, that is empty, and a new search has been planned.
 */
bool walk_find_rest(struct route_job *job, struct item *marker, struct cell_list *rest,
		    struct error *error);

/* The steered marker goes as near as it can. Only the last tap counts, and none on a panel. */
void walk_to_tap(struct app *app, struct screen_point point);
