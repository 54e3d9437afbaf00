/*
 * `objects` and `items`. A long list is written a slice at a time, so that the screen and other
 * clients go on.
 */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "app/to_json.h"
#include "commands/handlers.h"
#include "commands/item.h"

/* It is text from the start: a tree of them all would take ten times the memory. */
struct listing {
	struct call *call;
	/* Adds entries until they or the time are at an end. */
	bool (*add_some)(struct listing *listing, struct error *error);
	usec_t deadline;
	size_t seen, written;
	bool is_paused;
	struct lines text;

	uint64_t map_serial; /* when it began */
	size_t layer, object;
	char *next_id; /* the item to go on with, which may have gone by then */
	uint64_t next_generation;
};

static bool add(struct listing *listing, json_t *value, struct error *error)
{
	bool ok = (listing->written++ == 0 || lines_add(&listing->text, ",", 1)) &&
		  lines_add_json(&listing->text, value, "");

	json_decref(value);
	return ok || fail_memory(error);
}

static bool must_pause(struct listing *listing)
{
	listing->is_paused = ++listing->seen % 128 == 0 && clock_now() >= listing->deadline;
	return listing->is_paused;
}

static bool object_matches(const struct object *object, const char *glob)
{
	return !glob || fnmatch(glob, object->name, FNM_CASEFOLD) == 0 ||
	       fnmatch(glob, object->class_name, FNM_CASEFOLD) == 0;
}

static bool add_objects(struct listing *listing, struct error *error)
{
	const struct scene *scene = listing->call->app->scene;
	const struct map *map = scene->map;
	const char *glob = call_text(listing->call, "match");

	if (map->serial != listing->map_serial)
		return fail(error, ERROR_NOT_NOW,
			    "the map was replaced while its objects were listed");
	for (; listing->layer < map->layer_count; listing->layer++, listing->object = 0) {
		const struct object_index *objects = &map->layers[listing->layer]->objects;

		for (; listing->object < objects->count; listing->object++) {
			const struct object *object = objects->all[listing->object];

			if (must_pause(listing))
				return true;
			if (object_matches(object, glob) &&
			    !add(listing, describe_object(map, object), error))
				return false;
		}
	}
	return true;
}

static const struct item *next_item(const struct listing *listing)
{
	const struct items *items = listing->call->app->scene->items;
	const struct item *item = listing->next_id ? items_find(items, listing->next_id) : NULL;

	if (item && item->generation == listing->next_generation)
		return item;
	for (item = TAILQ_FIRST(&items->all); item && item->generation < listing->next_generation;)
		item = TAILQ_NEXT(item, link);
	return item;
}

static bool add_items(struct listing *listing, struct error *error)
{
	const struct scene *scene = listing->call->app->scene;
	const char *glob = call_text(listing->call, "id");
	const struct item *item;

	if (glob && !id_is_glob(glob)) {
		item = items_find(scene->items, glob);
		return !item || add(listing, describe_item(scene, item), error);
	}
	for (item = next_item(listing); item && !must_pause(listing);
	     item = TAILQ_NEXT(item, link)) {
		if ((!glob || item_matches(item, glob)) &&
		    !add(listing, describe_item(scene, item), error))
			return false;
	}
	if (item) {
		free(listing->next_id);
		listing->next_id = strdup(item->common.id);
		listing->next_generation = item->generation;
	}
	return true;
}

/* If it gets to the end, the call has its result. */
static bool write_until(struct listing *listing, usec_t deadline, struct error *error)
{
	listing->deadline = deadline;
	listing->is_paused = false;
	if (!listing->add_some(listing, error))
		return false;
	if (listing->is_paused)
		return true;
	if (!lines_add(&listing->text, "]}", sizeof("]}")))
		return fail_memory(error);
	listing->call->result_text = listing->text.bytes;
	listing->text = (struct lines){ 0 };
	return true;
}

static void destroy(void *data)
{
	struct listing *listing = data;

	lines_clear(&listing->text);
	free(listing->next_id);
	free(listing);
}

static void write_slice(void *data)
{
	struct listing *listing = data;
	struct call *call = listing->call;
	struct error error;
	bool ok = write_until(listing, clock_now() + TURN_LENGTH, &error);

	if (ok && !call->result_text)
		return;
	destroy(listing);
	call_finish(call, ok ? NULL : &error);
}

static bool list(struct call *call, const char *opening,
		 bool (*add_some)(struct listing *listing, struct error *error),
		 struct error *error)
{
	const struct map *map = call->app->scene->map;
	struct listing *listing = malloc(sizeof(*listing));
	/* No frame may come between the members of a batch. */
	usec_t deadline = session_is_batch(call->session) ? USEC_NEVER : clock_now() + TURN_LENGTH;

	if (!listing)
		return fail_memory(error);
	*listing = (struct listing){ call, add_some, .map_serial = map ? map->serial : 0 };

	bool ok = (lines_add(&listing->text, opening, strlen(opening)) || fail_memory(error)) &&
		  write_until(listing, deadline, error);

	if (!ok || call->result_text) {
		destroy(listing);
		return ok;
	}
	session_wait(call->session, listing, destroy);
	call->session->wait.proceed = write_slice;
	return true;
}

bool handle_objects(struct call *call, struct error *error)
{
	return list(call, "{\"objects\":[", add_objects, error);
}

bool handle_items(struct call *call, struct error *error)
{
	return list(call, "{\"items\":[", add_items, error);
}
