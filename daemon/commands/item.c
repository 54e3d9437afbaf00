#include "commands/item.h"

#include <fnmatch.h>
#include <string.h>

#include "app/to_json.h"
#include "commands/table.h"

struct item *call_item(const struct call *call, enum item_kind kind)
{
	struct item *item = items_find(call->scene->items, call_text(call, "id"));

	return item && item->kind == kind ? item : NULL;
}

struct item *call_marker(const struct call *call, struct error *error)
{
	const char *id = call_text(call, "id");
	struct item *item = items_find(call->scene->items, id);

	if (!item)
		return fail_null(error, ERROR_NO_SUCH, "no marker has the id \"%.200s\"", id);
	if (item->kind != ITEM_MARKER)
		return fail_null(error, ERROR_PARAMS, "id: the %s \"%.200s\" is not a marker",
				 item_kind_name(item->kind), id);
	return item;
}

struct item_common call_common(const struct call *call, const struct item *old)
{
	return (struct item_common){
		.id = call_text(call, "id"),
		.z = call_sets(call, old, "z") ? call_number(call, "z") : old->common.z,
		.ttl = call_sets(call, old, "ttl") ? call_duration(call, "ttl") : old->common.ttl,
	};
}

bool call_reply_item(struct call *call, const struct item *item, struct error *error)
{
	if (!item)
		return false;
	scene_changed(call->scene);
	/* A feed of positions asks for no replies, which would be most of its cost. */
	return !call->id || call_reply(call, describe_item(call->scene, item), error);
}

bool id_is_glob(const char *id)
{
	return strpbrk(id, "*?[\\") != NULL;
}

bool item_matches(const struct item *item, const char *glob)
{
	return fnmatch(glob, item->common.id, 0) == 0 || strcmp(glob, item->common.id) == 0;
}

bool handle_remove(struct call *call, struct error *error)
{
	struct items *items = call->scene->items;
	const char *id = call_text(call, "id");
	size_t before = items->count;
	bool is_glob = id_is_glob(id);

	for (struct item *item = is_glob ? TAILQ_FIRST(&items->all) : items_find(items, id), *next;
	     item; item = next) {
		next = is_glob ? TAILQ_NEXT(item, link) : NULL;
		if (item_matches(item, id))
			items_remove(items, item);
	}
	scene_changed(call->scene);
	return call_reply(call, json_pack("{si}", "removed", (int)(before - items->count)), error);
}
