/* What the commands that make and use items share. */
#pragma once

#include "rpc/call.h"

/* The item that the call's `id` names, if there is one and it is of that kind. */
struct item *call_item(const struct call *call, enum item_kind kind);

/* The same, but it fails if there is no such marker. */
struct item *call_marker(const struct call *call, struct error *error);

/* Whether to take the parameter's value: it was given, or the item is new and gets the default. */
static inline bool call_sets(const struct call *call, const struct item *old, const char *name)
{
	return !old || call_has(call, name);
}

/* The call's `id`, `z` and `ttl`, over those of the old item, which may be NULL. */
struct item_common call_common(const struct call *call, const struct item *old);

bool id_is_glob(const char *id);

/* An id matches itself too, whatever is in it. */
bool item_matches(const struct item *item, const char *glob);

/* Ends a call that has put an item. With NULL, from a put that failed, it just fails. */
bool call_reply_item(struct call *call, const struct item *item, struct error *error);
