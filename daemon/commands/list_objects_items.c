/*
 * `objects` and `items`. A long list is written a slice at a time, so that the screen and other
 * clients go on.
 */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "app/to_json.h"
#include "commands/batch_cost.h"
#include "commands/handlers.h"
#include "commands/item.h"

/* Up to this many candidates for a glob are found by their ids, and sorted again in each slice. */
#define FEW_ITEMS 2048

/* It is text from the start: a tree of them all would take ten times the memory. */
struct listing {
	struct call *call;
	/* Adds entries until they or the time are at an end. */
	bool (*add_some)(struct listing *listing, struct error *error);
	usec_t deadline;
	size_t seen, written;
	bool is_paused;

	uint64_t map_serial; /* when it began */
	size_t floor, layer, object;
	int32_t feature_id;
	char *next_id; /* the item to go on with, which may have gone by then */
	uint64_t next_generation;
};

static bool add(struct listing *listing, json_t *value, struct error *error)
{
	struct lines *text = &listing->call->session->result_text;
	bool ok = (listing->written++ == 0 || lines_add(text, ",", 1)) &&
		  lines_add_json(text, value, "");

	json_decref(value);
	if (!ok)
		*error = no_room_for_reply;
	return ok;
}

static bool must_pause(struct listing *listing)
{
	listing->is_paused = ++listing->seen % 128 == 0 && clock_now() >= listing->deadline;
	return listing->is_paused;
}

static bool is_wanted(const char *glob, const char *name, const char *class_name)
{
	return !glob || fnmatch(glob, name, FNM_CASEFOLD) == 0 ||
	       fnmatch(glob, class_name, FNM_CASEFOLD) == 0;
}

static bool add_features(struct listing *listing, const char *glob, struct error *error)
{
	const struct scene *scene = listing->call->app->scene;

	for (struct shown_feature shown;
	     (shown = features_from_id(scene->items, listing->feature_id)).overlay &&
	     !must_pause(listing);) {
		listing->feature_id = feature_id(shown) + 1;
		if (is_wanted(glob, feature_text(shown, shown.feature->name),
			      feature_text(shown, shown.feature->class_name)) &&
		    !add(listing, describe_feature(scene->map, shown), error))
			return false;
	}
	return true;
}

static bool add_floor(struct listing *listing, const struct map *map, const char *glob,
		      struct error *error)
{
	for (; listing->layer < map->layer_count; listing->layer++, listing->object = 0) {
		const struct object_index *objects = &map->layers[listing->layer]->objects;

		for (; listing->object < objects->count; listing->object++) {
			const struct object *object = objects->all[listing->object];

			if (must_pause(listing))
				return true;
			if (is_wanted(glob, object->name, object->class_name) &&
			    !add(listing, describe_object(map, object), error))
				return false;
		}
	}
	return true;
}

static bool add_objects(struct listing *listing, struct error *error)
{
	const struct site *site = listing->call->app->scene->site;
	const char *glob = call_text(listing->call, "match");

	if (site->floors[0]->serial != listing->map_serial)
		return fail(error, ERROR_NOT_NOW,
			    "the map was replaced while its objects were listed");
	for (; listing->floor < site->count; listing->floor++, listing->layer = 0) {
		if (!add_floor(listing, site->floors[listing->floor], glob, error))
			return false;
		if (listing->is_paused)
			return true;
	}
	return add_features(listing, glob, error);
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

/* If its time is up, it notes the item to go on with instead. */
static bool add_item(struct listing *listing, const struct item *item, const struct glob *glob,
		     struct error *error)
{
	if (must_pause(listing)) {
		free(listing->next_id);
		listing->next_id = strdup(item->common.id);
		listing->next_generation = item->generation;
		return true;
	}
	return !glob_matches(glob, item->common.id) ||
	       add(listing, describe_item(listing->call->app->scene, item), error);
}

static int from_the_oldest(const void *a, const void *b)
{
	return (*(const struct item *const *)a)->generation >
			       (*(const struct item *const *)b)->generation
		       ? 1
		       : -1;
}

static bool add_few_items(struct listing *listing, struct ranks ranks, const struct glob *glob,
			  struct error *error)
{
	const struct item *found[FEW_ITEMS];
	size_t count = 0;

	for (size_t rank = ranks.first; rank < ranks.end; rank++) {
		found[count] = items_at(listing->call->app->scene->items, rank);
		count += found[count]->generation >= listing->next_generation;
	}
	qsort(found, count, sizeof(struct item *), from_the_oldest);
	for (size_t i = 0; i < count && !listing->is_paused; i++) {
		if (!add_item(listing, found[i], glob, error))
			return false;
	}
	return true;
}

static bool add_items(struct listing *listing, struct error *error)
{
	const struct scene *scene = listing->call->app->scene;
	const char *id = call_text(listing->call, "id");
	const struct item *item = id && listing->seen == 0 ? items_find(scene->items, id) : NULL;
	struct glob glob = glob_of(id ? id : "*");
	struct ranks ranks = items_candidates(scene->items, &glob);

	/* An id that exists names only that item, whatever is in it. */
	if (item || glob_is_plain(&glob))
		return !item || add(listing, describe_item(scene, item), error);
	if (ranks.end - ranks.first <= FEW_ITEMS)
		return add_few_items(listing, ranks, &glob, error);
	for (item = next_item(listing); item && !listing->is_paused;
	     item = TAILQ_NEXT(item, link)) {
		if (!add_item(listing, item, &glob, error))
			return false;
	}
	return true;
}

/* If it gets to the end, the call has its result. */
static bool write_until(struct listing *listing, usec_t deadline, struct error *error)
{
	listing->deadline = deadline;
	listing->is_paused = false;
	return listing->add_some(listing, error) &&
	       (listing->is_paused || call_reply_text(listing->call, "]}", error));
}

static void destroy(void *data)
{
	struct listing *listing = data;

	free(listing->next_id);
	free(listing);
}

static void write_slice(void *data)
{
	struct listing *listing = data;
	struct call *call = listing->call;
	struct error error;
	bool ok = write_until(listing, clock_now() + TURN_LENGTH, &error);

	if (ok && listing->is_paused)
		return;
	destroy(listing);
	call_finish(call, ok ? NULL : &error);
}

static bool list(struct call *call, const char *opening,
		 bool (*add_some)(struct listing *listing, struct error *error),
		 struct error *error)
{
	const struct site *site = call->app->scene->site;
	struct listing *listing = malloc(sizeof(*listing));
	const struct session *session = call->session;
	usec_t deadline =
		clock_now() + (session_is_batch(session) ? BATCH_READING_TIME : TURN_LENGTH);

	if (!listing)
		return fail_memory(error);
	*listing = (struct listing){ call, add_some,
				     .map_serial = site ? site->floors[0]->serial : 0 };

	/* No frame may come between two changes of a batch. */
	bool ok = call_reply_text(call, opening, error) &&
		  write_until(listing, session->next < session->changes_end ? USEC_NEVER : deadline,
			      error);

	if (!ok || !listing->is_paused) {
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
	scene_settle_labels(call->app->scene);
	return list(call, "{\"items\":[", add_items, error);
}
