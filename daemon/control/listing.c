/* `objects`. A long list is written a slice at a time, so that the screen and other clients go on.
 */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/alarm.h"
#include "control/describe.h"
#include "control/handlers.h"
#include "control/session.h"

#define SLICE USEC_PER_MSEC
#define OPENING "{\"objects\":["

/* It is text from the start: a tree of them all would take ten times the memory. */
struct listing {
	struct call *call;
	uint64_t map_count; /* the scene's, when it began */
	size_t layer, object;
	struct lines text;
	sd_event_source *next_slice;
};

static bool matches(const struct object *object, const char *glob)
{
	return !glob || fnmatch(glob, object->name, FNM_CASEFOLD) == 0 ||
	       fnmatch(glob, object->class_name, FNM_CASEFOLD) == 0;
}

static bool add_object(struct lines *text, const struct map *map, const struct object *object)
{
	json_t *value = describe_object(map, object);
	bool ok = (lines_size(text) == strlen(OPENING) || lines_add(text, ",", 1)) &&
		  lines_add_json(text, value, "");

	json_decref(value);
	return ok;
}

/* If it gets to the end, the call has its result. */
static bool write_until(struct listing *listing, usec_t deadline, struct error *error)
{
	struct call *call = listing->call;
	const struct map *map = call->scene->map;
	const char *glob = call_text(call, "match");

	if (call->scene->map_count != listing->map_count)
		return fail(error, ERROR_NOT_NOW,
			    "the map was replaced while its objects were listed");
	for (; listing->layer < map->layer_count; listing->layer++, listing->object = 0) {
		const struct objects *objects = &map->layers[listing->layer]->objects;

		while (listing->object < objects->count) {
			const struct object *object = objects->all[listing->object++];

			if (matches(object, glob) && !add_object(&listing->text, map, object))
				return fail_memory(error);
			if (listing->object % 128 == 0 && clock_now() >= deadline)
				return true;
		}
	}
	if (!lines_add(&listing->text, "]}", sizeof("]}")))
		return fail_memory(error);
	call->result_text = listing->text.bytes;
	listing->text = (struct lines){ 0 };
	return true;
}

static void destroy(void *data)
{
	struct listing *listing = data;

	sd_event_source_disable_unref(listing->next_slice);
	lines_clear(&listing->text);
	free(listing);
}

static int on_slice(sd_event_source *source, usec_t time, void *data)
{
	struct listing *listing = data;
	struct call *call = listing->call;
	struct error error;
	bool ok = write_until(listing, clock_now() + SLICE, &error);

	if (ok && !call->result_text) {
		alarm_set(source, clock_now());
		return 0;
	}
	destroy(listing);
	call_finish(call, ok ? NULL : &error);
	return 0;
}

bool handle_objects(struct call *call, struct error *error)
{
	struct listing *listing = malloc(sizeof(*listing));
	/* No frame may come between the members of a batch. */
	usec_t deadline = session_is_batch(call->session) ? USEC_NEVER : clock_now() + SLICE;

	if (!listing)
		return fail_memory(error);
	*listing = (struct listing){ .call = call, .map_count = call->scene->map_count };

	bool ok = (lines_add(&listing->text, OPENING, strlen(OPENING)) || fail_memory(error)) &&
		  write_until(listing, deadline, error);

	if (ok && !call->result_text)
		listing->next_slice =
			alarm_create(call->control->rooms.loop, on_slice, listing, error);
	if (!listing->next_slice) {
		destroy(listing);
		return call->result_text != NULL;
	}
	alarm_set(listing->next_slice, clock_now());
	call_wait(call, listing, destroy);
	return true;
}
