#include "kiosk/map_loader.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/to_json.h"
#include "demo/demo.h"
#include "demo/items.h"

/* A map is many small blocks, which malloc would otherwise keep from the system for good. */
static void release_site(void *site)
{
	site_release(site);
	malloc_trim(0);
}

static void dispose(struct app *app, struct site *site)
{
	if (site)
		jobs_dispose(app->jobs, &app->loader.series, release_site, site);
}

static void run(struct job *job)
{
	struct map_load *load = (struct map_load *)job;
	const struct map_request *request = &load->request;
	struct budget *budget = load->app->budget;

	if (request->path)
		load->site = site_load(budget, request, &job->cancelled, &load->error);
	else
		load->site = site_of_map(
			demo_create(budget, request->has_layout ? request->layout : LAYOUT_DIAMOND,
				    &load->error),
			&load->error);
	if (!load->site)
		malloc_trim(0);
}

static void done(struct job *job)
{
	struct map_load *load = (struct map_load *)job;

	load->is_done = true;
	for (size_t i = 0; load->site && i < load->site->count; i++)
		load->site->floors[i]->serial = ++load->app->loader.last_serial;
	if (load->is_released)
		map_load_release(load);
}

struct map_load *map_load_start(struct app *app, const struct map_request *request,
				struct error *error)
{
	size_t size = request->path ? strlen(request->path) + 1 : 0;
	struct map_load *load = calloc(1, sizeof(*load) + size);

	if (!load)
		return no_memory(error);
	load->job = (struct job){ run, done, JOB_FOR_REQUEST, .series = &app->loader.series };
	load->app = app;
	load->request = *request;
	if (request->path)
		load->request.path = memcpy(load->path, request->path, size);
	jobs_submit(app->jobs, &load->job);
	return load;
}

void map_load_release(struct map_load *load)
{
	if (load && !load->is_done) {
		load->is_released = true;
		job_cancel(load);
	} else if (load) {
		dispose(load->app, load->site);
		free(load);
	}
}

void map_load_show(struct map_load *load, bool keep_camera, bool keep_items)
{
	struct app *app = load->app;

	dispose(app, scene_swap_site(app->scene, load->site, keep_camera, keep_items));
	app->loader.shown = load->request;
	if (load->request.path) {
		snprintf(app->loader.shown_path, PATH_MAX, "%s", load->request.path);
		app->loader.shown.path = app->loader.shown_path;
	}
	if (!load->request.path && !keep_items)
		demo_add_items(app->scene);
	server_emit(&app->server, EVENT_MAP, describe_map(app->scene->map));
	load->site = NULL;
}
