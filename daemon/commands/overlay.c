/* `overlay`. A job reads the file while the call is prepared. */
#include <stdlib.h>
#include <string.h>

#include "commands/item.h"
#include "commands/prepare.h"
#include "scene/items/line_area.h"

struct overlay_load {
	struct job job;
	struct budget *budget;
	struct polyline_style style;
	bool is_done, is_released;
	struct drawing *drawing; /* once it is done; or NULL, and the error says why */
	struct error error;
	char path[];
};

static void run(struct job *job)
{
	struct overlay_load *load = (struct overlay_load *)job;

	load->drawing =
		overlay_read(load->budget, load->path, load->style, &job->cancelled, &load->error);
}

static void done(struct job *job)
{
	struct overlay_load *load = (struct overlay_load *)job;

	load->is_done = true;
	if (load->is_released)
		overlay_load_release(load);
}

bool overlay_load_is_done(const struct overlay_load *load)
{
	return load->is_done;
}

void overlay_load_release(struct overlay_load *load)
{
	if (load && !load->is_done) {
		load->is_released = true;
		job_cancel(load);
	} else if (load) {
		drawing_release(load->drawing);
		free(load);
	}
}

/*
 * What is not given stays as the overlay has it, or as an earlier call of the batch will leave it.
 */
static struct polyline_style read_style(const struct call *call)
{
	const struct item *item = call_item(call, &overlay_kind);
	const char *id = call_text(call, "id");
	const struct polyline_style *old = item ? &drawing_of(&item->content)->file->style : NULL;

	for (const struct call *other = call->session->message->calls; other < call; other++) {
		const struct overlay_load *load = prepared_overlay(other);

		if (load && strcmp(call_text(other, "id"), id) == 0)
			old = &load->style;
	}
	if (!forecast_find(call, id, &overlay_kind))
		old = NULL;
	return (struct polyline_style){
		.color = call_sets(call, old, "color") ? call_color(call, "color") : old->color,
		.width = call_sets(call, old, "width") ? call_number(call, "width") : old->width
	};
}

static void start(const struct call *call)
{
	struct preparation *preparation = call->session->preparation;
	const char *path = call_text(call, "path");
	struct overlay_load *load = calloc(1, sizeof(*load) + strlen(path) + 1);

	if (!load ||
	    !hash_put(&preparation->overlays, &preparation->pool, (uintptr_t)call, load, NULL)) {
		free(load);
		return;
	}
	/* One at a time, with the maps, since reading a file takes many times its size. */
	load->job = (struct job){ run, done, JOB_FOR_REQUEST, .series = &call->app->loader.series };
	load->budget = call->app->budget;
	load->style = read_style(call);
	memcpy(load->path, path, strlen(path) + 1);
	jobs_submit(call->app->jobs, &load->job);
}

static void fit_to_map(const struct call *call, struct drawing *drawing, const struct map *map)
{
	double factor = map->pyramid->size.x / OVERLAY_WORLD / drawing->scale;

	drawing->listener = &call->app->scene->items->drawing_listener;
	if (drawing->file->serial == 0)
		drawing->file->serial = ++call->app->loader.last_serial;
	if (factor != 1)
		drawing_rescale(drawing, factor);
}

void prepare_overlay(struct call *call)
{
	const struct map *map = call->session->preparation->forecast.map;
	struct overlay_load *load = prepared_overlay(call);

	if (!load && map_is_geographic(map))
		start(call);
	forecast_put(call, call_text(call, "id"), &overlay_kind, NULL);
	if (load && load->is_done && load->drawing && map_is_geographic(map) &&
	    !prepared_drawing(call)) {
		fit_to_map(call, load->drawing, map);
		prepare_drawing(call, drawing_hold(load->drawing));
	}
}

bool handle_overlay(struct call *call, struct error *error)
{
	const struct scene *scene = call->app->scene;
	const struct overlay_load *load = prepared_overlay(call);

	if (!map_is_geographic(scene->map))
		return fail(error, ERROR_NOT_NOW,
			    "an overlay needs a geographic map, which this is not");
	if (!load || !load->is_done)
		return fail_memory(error);
	if (!load->drawing) {
		*error = load->error;
		return false;
	}
	fit_to_map(call, load->drawing, scene->map);
	return features_give_ids(scene->items, call_item(call, &overlay_kind), load->drawing->file,
				 error) &&
	       call_reply_item(call,
			       put_drawing(call, &overlay_kind, drawing_hold(load->drawing), error),
			       error);
}
