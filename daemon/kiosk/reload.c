/* The map and the settings that the daemon was given: at the start, and again on `reload`. */
#include <stdlib.h>
#include <string.h>

#include "app/to_json.h"
#include "base/log.h"
#include "commands/table.h"
#include "protocol/json_guard.h"

struct change {
	struct job job;
	struct control *control;
	struct configuration configuration;
	struct map_request request;
	char path[PATH_MAX];
	bool loads, rereads_shown;
	struct map *map;
	struct error error;

	/* Who waits for it: a client, unless it has gone, or the daemon itself. */
	struct call *call;
	void (*done)(void *data, const struct error *error);
	void *data;
};

static void run(struct job *job, const atomic_bool *cancelled)
{
	struct change *change = (struct change *)job;

	if (change->loads)
		change->map = map_load(change->control->rooms.budget, &change->request, cancelled,
				       &change->error);
}

/* A setting that is no longer named goes back to its default. A script's others stay. */
static json_t *settings_to_change(const json_t *before, json_t *now, struct error *error)
{
	json_t *changes = json_guard_copy(now), *value;
	const char *name;

	json_object_foreach((json_t *)before, name, value) {
		const struct param *param = param_find(commands[COMMAND_SET].params, name);

		if (!json_object_get(now, name))
			object_put(&changes, name, param_from_word(param, param->fallback, error));
	}
	return changes ? changes : no_memory(error);
}

static bool is_on_show(const struct change *change)
{
	const struct map *shown = change->control->rooms.scene->map;
	const char *path = change->request.path;

	return shown && shown->path && path && strcmp(shown->path, path) == 0;
}

static void show(struct change *change)
{
	const struct map *map = change->map;
	bool is_same = is_on_show(change);

	for (size_t i = 0; i < map->warning_count; i++)
		log_line("%s: %s", map->path, map->warnings[i]);
	control_show(change->control, &change->map, &change->request, is_same, is_same);
}

static bool reply(const struct change *change, const struct map *map, struct error *error)
{
	return !change->call ||
	       call_reply_ahead(change->call,
				json_pack("{sosO}", "map", describe_map(map), "needs_restart",
					  change->configuration.needs_restart),
				error);
}

static bool apply(struct change *change, struct error *error)
{
	struct control *control = change->control;
	struct configuration *fresh = &change->configuration;
	/* A `load` that was under way has replaced the map that this read again. */
	bool is_overtaken = change->rereads_shown && !is_on_show(change);
	bool shows = change->loads && !is_overtaken;

	if (shows && !change->map)
		return false;
	if (!reply(change, shows ? change->map : control->rooms.scene->map, error))
		return false;

	json_t *changes = settings_to_change(control->configured_settings, fresh->settings, error);
	bool ok = changes && scene_configure(control->rooms.scene, changes, error);

	json_decref(changes);
	if (!ok)
		return false;
	json_decref(control->configured_settings);
	control->configured_settings = json_incref(fresh->settings);
	control->has_configured_map = *fresh->map;
	if (shows)
		show(change);
	idle_schedule(control);
	for (size_t i = 0; i < json_array_size(fresh->needs_restart); i++)
		log_line("the change of %s needs a restart",
			 json_string_value(json_array_get(fresh->needs_restart, i)));
	return true;
}

static void finish(struct job *job)
{
	struct change *change = (struct change *)job;
	struct error *error = &change->error;
	bool ok = apply(change, error);

	if (change->done)
		change->done(change->data, ok ? NULL : error);
	if (change->call)
		call_finish(change->call, ok ? NULL : error);
}

static void destroy(struct job *job)
{
	struct change *change = (struct change *)job;

	map_destroy(change->map);
	json_decref(change->configuration.settings);
	json_decref(change->configuration.needs_restart);
	free(change);
}

static void abandon(void *change)
{
	((struct change *)change)->call = NULL;
}

/* Where no map is named, or was, the one that a script loaded is read again. */
static void choose_map(struct change *change)
{
	const struct control *control = change->control;
	const struct map *shown = control->rooms.scene->map;
	const char *path = *change->configuration.map ? change->configuration.map : NULL;

	change->loads = true;
	if (!path && shown && !control->has_configured_map) {
		change->request = control->shown_request;
		change->loads = change->rereads_shown = shown->path != NULL;
		path = shown->path;
	}
	change->request.path = path ? memcpy(change->path, path, strlen(path) + 1) : NULL;
}

static struct change *start(struct control *control, struct error *error)
{
	const struct configurator *configurator = &control->configurator;
	struct change *change = calloc(1, sizeof(*change));

	if (!change)
		return no_memory(error);
	change->job = (struct job){ .run = run, .finish = finish, .destroy = destroy };
	change->control = control;
	if (!configurator->read(configurator->data, &change->configuration, error)) {
		destroy(&change->job);
		return NULL;
	}
	/* The first ones are in force from the start, even if the map fails. */
	if (!control->configured_settings)
		control->configured_settings = json_incref(change->configuration.settings);
	choose_map(change);
	worker_submit(control->loader, &change->job);
	return change;
}

void control_configure(struct control *control, void (*done)(void *data, const struct error *error),
		       void *data)
{
	struct error error;
	struct change *change = start(control, &error);

	if (!change) {
		done(data, &error);
		return;
	}
	change->done = done;
	change->data = data;
}

bool handle_reload(struct call *call, struct error *error)
{
	struct change *change = start(call->control, error);

	if (!change)
		return false;
	change->call = call;
	call_wait(call, change, abandon);
	return true;
}
