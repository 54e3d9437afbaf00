#include "commands/item.h"

#include <string.h>

#include "app/to_json.h"
#include "commands/item_request.h"
#include "commands/prepare.h"

struct item *call_item(const struct call *call, const struct item_kind *kind)
{
	struct item *item = items_find(call->app->scene->items, call_text(call, "id"));

	return item && item->kind == kind ? item : NULL;
}

struct item *call_marker(const struct call *call, struct error *error)
{
	const char *id = call_text(call, "id");
	struct item *item = items_find(call->app->scene->items, id);

	if (!item)
		return fail_null(error, ERROR_NO_SUCH, "no marker has the id \"%.200s\"", id);
	if (item->kind != &marker_kind)
		return fail_null(error, ERROR_PARAMS, "id: the %s \"%.200s\" is not a marker",
				 item->kind->name, id);
	return item;
}

void prepare_item(const struct call *call, const struct item_kind *kind, item_reader *read)
{
	struct preparation *preparation = call->session->preparation;
	const char *id = call_text(call, "id");
	struct item_source source = { forecast_find(call, id, kind), preparation->forecast.map,
				      &preparation->artworks, NULL };
	union item_content content = source.old ? *source.old : (union item_content){ 0 };

	if (read(call, &source, &content, &(struct error){ 0 }))
		forecast_put(call, id, kind, &content);
	artwork_release(source.held); /* the request still holds it */
}

struct item *put_content(const struct call *call, const struct item_kind *kind,
			 union item_content content, struct error *error)
{
	struct scene *scene = call->app->scene;
	struct artwork_request at_once = { .cache = scene->artworks };
	struct item_context context = scene_item_context(scene, &at_once);
	const struct item *old = call_item(call, kind);
	const struct item *namesake = items_find(scene->items, call_text(call, "id"));
	bool was_lasting = namesake && namesake->common.ttl == 0;
	struct item_common common = {
		.id = call_text(call, "id"),
		.z = call_sets(call, old, "z") ? call_number(call, "z") : old->common.z,
		.ttl = call_sets(call, old, "ttl") ? call_duration(call, "ttl") : old->common.ttl,
	};
	struct lines request = { 0 };
	struct item *item = NULL;

	if (item_request_write(&request, kind, old ? old->common.request : NULL, call)) {
		common.request = request.bytes;
		item = items_put(scene->items, kind, &common, content, &context, error);
	} else {
		(void)fail_memory(error);
	}
	lines_clear(&request);
	if (item && (was_lasting || common.ttl == 0))
		state_changed(call->app);
	return item;
}

struct item *put_drawing(const struct call *call, const struct item_kind *kind,
			 struct drawing *drawing, struct error *error)
{
	union item_content content = { 0 };

	*(struct drawing **)&content = drawing;

	struct item *item = drawing ? put_content(call, kind, content, error) : NULL;

	drawing_release(drawing);
	return item;
}

struct item *put_item(const struct call *call, const struct item_kind *kind, item_reader *read,
		      struct error *error)
{
	struct preparation *preparation = call->session->preparation;
	struct artwork_request at_once = { .cache = call->app->scene->artworks };
	struct item *item = call_item(call, kind);
	struct item_source source = { item ? &item->content : NULL, call->app->scene->map,
				      preparation ? &preparation->artworks : &at_once, NULL };
	union item_content content = item ? item->content : (union item_content){ 0 };

	item = read(call, &source, &content, error) ? put_content(call, kind, content, error)
						    : NULL;
	artwork_release(source.held);
	return item;
}

bool call_reply_item(struct call *call, struct item *item, struct error *error)
{
	struct scene *scene = call->app->scene;

	if (!item)
		return false;
	scene_changed(scene);
	/* A feed of positions asks for no replies, which would be most of its cost. */
	if (!call->id)
		return true;
	if (item->kind == &marker_kind)
		declutter_try(scene->items, item, camera_projection(&scene->camera));
	else if (item->traits & ITEM_HAS_LABELS)
		scene_settle_labels(scene);
	return call_reply(call, describe_item(scene, item), error);
}

void prepare_remove(struct call *call)
{
	const char *id = call_text(call, "id");
	struct glob glob = glob_of(id);

	forecast_remove(call, id, !glob_is_plain(&glob) && !forecast_find(call, id, NULL));
}

/* An id that exists names only that item, whatever is in it. */
bool handle_remove(struct call *call, struct error *error)
{
	struct items *items = call->app->scene->items;
	struct glob glob = glob_of(call_text(call, "id"));
	struct item *item = items_find(items, glob.text);
	size_t before = items->count;
	uint64_t lasting_removals = items->lasting_removals;

	if (item)
		items_remove(items, item);
	else if (!glob_is_plain(&glob))
		items_remove_matching(items, &glob);
	if (items->lasting_removals != lasting_removals)
		state_changed(call->app);
	scene_changed(call->app->scene);
	return call_reply(call, json_pack("{si}", "removed", (int)(before - items->count)), error);
}
