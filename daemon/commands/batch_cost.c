#include "commands/batch_cost.h"

#include "app/app.h"
#include "scene/items/line_area.h"
#include <string.h>

/* All are roughly the nanoseconds of a desktop's core, so that any machine refuses the same. */
#define MOST_FOR_BATCH 120e6
#define MOST_FOR_REQUEST 2e9
#define COST_TO_MATCH 400 /* an id against a glob, and more for each pair of their bytes */
#define COST_TO_MATCH_BYTES 0.25
#define COST_TO_LIST 7000
#define COST_TO_INDEX 200
#define COST_TO_TRY 30 /* an item, for a pick */
#define COST_TO_RETYPE 5000
#define COST_OF_POINT 30

/* An id that an earlier call has made, or removed, or given points. */
struct note {
	struct sorted_entry entry;
	size_t points;
};

/* What the calls so far can have done to the scene. */
struct estimate {
	const struct scene *scene;
	struct pool pool;
	struct sorted_set notes;
	double pick_tries; /* at the present zoom */
	double added, panels, globs;
	double paths; /* of the overlays */
	bool has_zoomed, is_unindexed;
};

static struct note *find_note(const struct estimate *estimate, const char *id)
{
	struct ranks ranks = sorted_set_find(&estimate->notes, id, strlen(id) + 1);

	return ranks.end > ranks.first ? (struct note *)sorted_set_at(&estimate->notes, ranks.first)
				       : NULL;
}

/* NULL without memory, or for a lone request, which only makes the estimate lower. */
static struct note *add_note(struct estimate *estimate, const struct call *call)
{
	struct note *note = session_is_batch(call->session)
				    ? pool_alloc(&estimate->pool, 1, sizeof(*note), NULL)
				    : NULL;

	if (note)
		sorted_set_add(&estimate->notes, &note->entry, call_text(call, "id"));
	return note;
}

static double all_items(const struct estimate *estimate)
{
	return (double)estimate->scene->items->count + estimate->added;
}

static double candidates_of(const struct estimate *estimate, const struct glob *glob)
{
	struct ranks old = items_candidates(estimate->scene->items, glob);
	struct ranks noted = sorted_set_find(&estimate->notes, glob->text, glob->prefix_length);

	return (double)(old.end - old.first + noted.end - noted.first);
}

static double cost_of_matching(const struct estimate *estimate, const struct glob *glob)
{
	const struct items *items = estimate->scene->items;
	double id_length = (double)items->id_bytes / (double)MAX(items->count, 1);
	double pairs = id_length * (double)(16 + glob->length - glob->prefix_length);

	return candidates_of(estimate, glob) * (COST_TO_MATCH + COST_TO_MATCH_BYTES * pairs);
}

/* A prefix removes all that it tries, which can happen only once to an item. */
static double cost_of_remove(struct estimate *estimate, const struct call *call)
{
	struct glob glob = glob_of(call_text(call, "id"));

	if (glob_is_plain(&glob) || glob_is_prefix(&glob))
		return 0;
	if (items_find(estimate->scene->items, glob.text) && !find_note(estimate, glob.text)) {
		add_note(estimate, call);
		return 0;
	}
	estimate->globs += glob.prefix_length == 0;
	return cost_of_matching(estimate, &glob);
}

/* How many a glob will match is known only for a prefix. */
static double cost_of_items(struct estimate *estimate, const struct call *call)
{
	struct glob glob = glob_of(call_has(call, "id") ? call_text(call, "id") : "*");

	if (glob_is_plain(&glob) || items_find(estimate->scene->items, glob.text))
		return 0;
	return glob_is_prefix(&glob) ? candidates_of(estimate, &glob) * COST_TO_LIST
				     : cost_of_matching(estimate, &glob);
}

static double cost_of_objects(struct estimate *estimate, const struct call *call)
{
	const struct map *map = estimate->scene->map;

	return ((map ? (double)map->objects_by_id.count : 0) + estimate->paths) *
	       (call_has(call, "match") ? COST_TO_MATCH : COST_TO_LIST);
}

static double cost_of_pick(struct estimate *estimate, const struct call *call)
{
	double tries = estimate->has_zoomed ? all_items(estimate)
					    : estimate->pick_tries + estimate->added / 8;
	double indexing = estimate->is_unindexed ? all_items(estimate) * COST_TO_INDEX : 0;

	estimate->is_unindexed = false;
	return indexing + (tries + estimate->panels + estimate->paths / 8) * COST_TO_TRY;
}

static double cost_of_zoom(struct estimate *estimate, const struct call *call)
{
	if (call->command != &commands[COMMAND_CENTER] || call_has(call, "zoom") ||
	    call_has(call, "level"))
		estimate->has_zoomed = estimate->is_unindexed = true;
	return 0;
}

static double cost_of_fit(struct estimate *estimate, const struct call *call)
{
	struct glob glob = glob_of(call_has(call, "match") ? call_text(call, "match") : "");

	return cost_of_zoom(estimate, call) +
	       (call_has(call, "match") ? cost_of_matching(estimate, &glob) : 0);
}

/* A finger that moves can pinch, and one that lifts can tap. */
static double cost_of_touch(struct estimate *estimate, const struct call *call)
{
	enum {
		DOWN,
		MOVE,
		UP
	} phase = call_choice(call, "phase");

	return phase == MOVE ? cost_of_zoom(estimate, call)
	       : phase == UP ? cost_of_pick(estimate, call)
			     : 0;
}

static double cost_of_set(struct estimate *estimate, const struct call *call)
{
	double texts = estimate->scene->items->text_count + estimate->added;

	return cost_of_zoom(estimate, call) + (call_has(call, "font") ? texts * COST_TO_RETYPE : 0);
}

/* Each item is told of the floor, and then has to be indexed again. */
static double cost_of_floor(struct estimate *estimate, const struct call *call)
{
	double items = (double)estimate->scene->items->count + estimate->added;

	return cost_of_zoom(estimate, call) + (call_has(call, "name") ? items * COST_TO_MATCH : 0);
}

/* Preparing an item tries it against the batch's earlier globs. */
static double cost_of_marker(struct estimate *estimate, const struct call *call)
{
	const char *id = call_text(call, "id");

	if (session_is_batch(call->session) && !items_find(estimate->scene->items, id) &&
	    !find_note(estimate, id)) {
		add_note(estimate, call);
		estimate->added++;
	}
	return estimate->globs * COST_TO_MATCH;
}

static double cost_of_panel(struct estimate *estimate, const struct call *call)
{
	estimate->panels++;
	return cost_of_marker(estimate, call);
}

/* The points that a line had are gone through again, however short the request is. */
static double cost_of_line(struct estimate *estimate, const struct call *call)
{
	double cost = cost_of_marker(estimate, call);
	const char *id = call_text(call, "id");
	const struct item *old = items_find(estimate->scene->items, id);
	struct note *note = find_note(estimate, id);
	size_t had = old && (old->kind == &line_kind || old->kind == &area_kind)
			     ? drawing_point_count(drawing_of(&old->content))
			     : 0;

	had = note ? note->points : had;
	if (call_has(call, "points") && (note || (note = add_note(estimate, call))))
		note->points = json_array_size(json_object_get(call->params, "points"));
	return cost + (double)had * COST_OF_POINT;
}

static double (*const estimators[COMMAND_COUNT])(struct estimate *estimate,
						 const struct call *call) = {
	[COMMAND_CENTER] = cost_of_zoom,     [COMMAND_ZOOM] = cost_of_zoom,
	[COMMAND_FIT] = cost_of_fit,	     [COMMAND_KEY] = cost_of_zoom,
	[COMMAND_PICK] = cost_of_pick,	     [COMMAND_TOUCH] = cost_of_touch,
	[COMMAND_OBJECTS] = cost_of_objects, [COMMAND_MARKER] = cost_of_marker,
	[COMMAND_LINE] = cost_of_line,	     [COMMAND_AREA] = cost_of_line,
	[COMMAND_PANEL] = cost_of_panel,     [COMMAND_REMOVE] = cost_of_remove,
	[COMMAND_LIST] = cost_of_panel,	     [COMMAND_KEYBOARD] = cost_of_panel,
	[COMMAND_FLOOR] = cost_of_floor,     [COMMAND_ITEMS] = cost_of_items,
	[COMMAND_SET] = cost_of_set,
};

/* The member at which the sum passes the most, or NULL. */
static const struct call *find_too_dear(const struct message *message, size_t count,
					size_t pick_tries)
{
	const struct scene *scene = message->calls->app->scene;
	struct estimate estimate = { scene,
				     { .budget = message->calls->app->budget },
				     .pick_tries = (double)pick_tries,
				     .panels = scene->items->on_screen_count,
				     .has_zoomed = !projections_equal(
					     scene->items->indexed_in,
					     camera_projection(&scene->camera)) };
	double left = message->count > 1 ? MOST_FOR_BATCH : MOST_FOR_REQUEST;
	const struct call *call = message->calls;
	const struct item *overlay;

	TAILQ_FOREACH(overlay, &scene->items->overlays, other_link)
		estimate.paths += (double)drawing_of(&overlay->content)->count;
	estimate.is_unindexed = estimate.has_zoomed;
	for (; left >= 0 && call < message->calls + count; call++) {
		if (call->is_valid && estimators[call->command - commands])
			left -= estimators[call->command - commands](&estimate, call);
	}
	pool_clear(&estimate.pool);
	return left < 0 ? call - 1 : NULL;
}

bool batch_cost_check(const struct message *message, size_t count, struct error *error)
{
	const struct items *items = message->calls->app->scene->items;
	const struct call *call = find_too_dear(message, count, items->count);

	/* It takes time to find out that the items are not all in one place. */
	if (call)
		call = find_too_dear(message, count,
				     MIN(spatial_index_worst_search(&items->index), items->count));
	if (!call)
		return true;
	if (message->count == 1)
		return fail(error, ERROR_LIMIT, "this %s would stop the screen for too long",
			    call->command->name);
	return fail(error, ERROR_LIMIT,
		    "the batch would stop the screen for too long by member %td (%s); send that "
		    "apart from the rest",
		    call - message->calls + 1, call->command->name);
}
