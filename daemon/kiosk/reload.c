#include "kiosk/reload.h"

#include <stdlib.h>
#include <string.h>

#include "base/json_build.h"
#include "base/log.h"
#include "demo/items.h"
#include "kiosk/idle.h"
#include "kiosk/map_loader.h"
#include "kiosk/state.h"
#include "protocol/json_guard.h"

struct reload {
	struct job job; /* it has no `run`, but ends after the loads that were asked for before */
	struct job_watch watch;
	struct app *app;
	struct reload_listener listener;
	struct configuration configuration;
	struct map_load *load; /* NULL if the map stays */
	bool rereads_shown, has_prepared;
	struct artwork_request texts;
};

/* A setting that is no longer named goes back to its default. A script's others stay. */
static json_t *settings_to_change(const json_t *before, json_t *now, struct error *error)
{
	json_t *changes = json_guard_copy(now), *value;
	const char *name;

	json_object_foreach((json_t *)before, name, value) {
		const struct param *param = param_find(commands[COMMAND_SET].params, name);

		if (!json_object_get(now, name))
			object_put(&changes, name,
				   param->flags & PARAM_NULLABLE
					   ? json_null()
					   : param_from_word(param, param->fallback, error));
	}
	return changes ? changes : no_memory(error);
}

static void forget_scripted(struct app *app, json_t *settings)
{
	const char *name;
	json_t *value;

	json_object_foreach(settings, name, value)
		json_object_del(app->config.scripted, name);
}

static bool is_on_show(const struct reload *reload)
{
	const struct site *shown = reload->app->scene->site;
	const char *path = reload->load->request.path;

	return shown && shown->path && path && strcmp(shown->path, path) == 0;
}

static void show(struct reload *reload)
{
	const struct site *site = reload->load->site;
	bool is_same = is_on_show(reload);

	for (struct map *const *floor = site->floors; floor < site->floors + site->count; floor++) {
		for (size_t i = 0; i < (*floor)->warning_count; i++)
			log_line("%s: %s", (*floor)->path, (*floor)->warnings[i]);
	}
	map_load_show(reload->load, is_same, is_same);
}

static bool apply(struct reload *reload, struct error *error)
{
	const struct reload_listener *listener = &reload->listener;
	struct configuration *fresh = &reload->configuration;
	struct app *app = reload->app;
	/* Not if a `load` that was under way has replaced the map that this read again. */
	bool shows = reload->load && (!reload->rereads_shown || is_on_show(reload));

	if (shows && !reload->load->site) {
		*error = reload->load->error;
		return false;
	}
	if (listener->applying &&
	    !listener->applying(
		    listener->data,
		    shows ? scene_opening_floor(app->scene, reload->load->site, is_on_show(reload))
			  : app->scene->map,
		    fresh->needs_restart, error))
		return false;

	json_t *changes = settings_to_change(app->config.settings, fresh->settings, error);
	bool ok = changes && scene_configure(app->scene, changes, error);

	if (ok)
		forget_scripted(app, changes);
	json_decref(changes);
	if (!ok)
		return false;
	json_decref(app->config.settings);
	app->config.settings = json_incref(fresh->settings);
	app->config.names_map = *fresh->map;
	if (shows)
		show(reload);
	idle_schedule(app);
	state_reloaded(app);
	for (size_t i = 0; i < json_array_size(fresh->needs_restart); i++)
		log_line("the change of %s needs a restart",
			 json_string_value(json_array_get(fresh->needs_restart, i)));
	return true;
}

static void destroy(struct reload *reload)
{
	jobs_unwatch(&reload->watch);
	artwork_request_clear(&reload->texts);
	map_load_release(reload->load);
	json_decref(reload->configuration.settings);
	json_decref(reload->configuration.needs_restart);
	free(reload);
}

/* Starts on the texts in a new font, and on the demo's, while the map is being made. */
static void request_texts(struct reload *reload)
{
	const struct scene *scene = reload->app->scene;
	const json_t *font = json_object_get(reload->configuration.settings, "font");
	struct item_context context = scene_item_context(scene, &reload->texts);

	if (font)
		context.font = json_string_value(font);
	else if (json_object_get(reload->app->config.settings, "font"))
		context.font = param_find(commands[COMMAND_SET].params, "font")->fallback;
	artwork_request_begin(&reload->texts);
	if (strcmp(context.font, scene_font(scene)) != 0)
		items_request_texts(scene->items, &context);
	if (!reload->load || reload->load->request.path)
		return;

	struct demo_items items = demo_items(context.screen);

	context.map =
		reload->load->is_done && reload->load->site ? reload->load->site->floors[0] : NULL;
	for (size_t i = 0; i < LENGTH(items.all); i++)
		item_content_request(items.all[i].kind, items.all[i].content, &context);
}

static void on_jobs_done(struct job_watch *watch, bool is_stopping)
{
	struct reload *reload = CONTAINER_OF(watch, struct reload, watch);
	struct error error;

	if (is_stopping) {
		destroy(reload);
		return;
	}
	/* The demo's labels need its map, and a panel's picture its text. */
	if (!reload->has_prepared && artwork_request_is_ready(&reload->texts)) {
		reload->has_prepared = true;
		request_texts(reload);
	}
	if (!artwork_request_is_ready(&reload->texts))
		return;

	bool ok = apply(reload, &error);

	if (reload->listener.done)
		reload->listener.done(reload->listener.data, ok ? NULL : &error);
	destroy(reload);
}

static void on_map_made(struct job *job)
{
	struct reload *reload = (struct reload *)job;

	jobs_watch(reload->app->jobs, &reload->watch);
}

/* Where no map is named, or was, the one that a script loaded is read again. */
static bool start_load(struct reload *reload, struct error *error)
{
	struct app *app = reload->app;
	struct map_request request = { .path = *reload->configuration.map
						       ? reload->configuration.map
						       : NULL };

	if (!request.path && app->scene->map && !app->config.names_map) {
		request = app->loader.shown;
		reload->rereads_shown = true;
		if (!app->scene->site->path)
			return true;
	}
	reload->load = map_load_start(app, &request, error);
	return reload->load != NULL;
}

struct reload_listener *reload_start(struct app *app, const struct reload_listener *listener,
				     struct error *error)
{
	struct reload *reload = calloc(1, sizeof(*reload));

	if (!reload)
		return no_memory(error);
	reload->job =
		(struct job){ NULL, on_map_made, JOB_FOR_REQUEST, .series = &app->loader.series };
	reload->watch.notify = on_jobs_done;
	reload->app = app;
	reload->listener = *listener;
	reload->texts.cache = app->scene->artworks;
	if (!app->config.read(app->config.data, &reload->configuration, error) ||
	    !start_load(reload, error)) {
		destroy(reload);
		return NULL;
	}
	/* The first ones are in force from the start, even if the map fails. */
	if (!app->config.settings)
		app->config.settings = json_incref(reload->configuration.settings);
	request_texts(reload);
	jobs_submit(app->jobs, &reload->job);
	return &reload->listener;
}
