/* What the commands that make and use items share. */
#pragma once

#include "commands/handlers.h"

/* What a call changes an item from: the scene as it is, or a forecast of it. */
struct item_source {
	const union item_content *old; /* NULL if the item is new */
	struct map *map;
	struct artwork_request *artworks;
	struct artwork *held; /* a reference that the reader took, for its caller to release */
};

/* Changes the style in a copy of the old content, or in zeroes, by the call's parameters. */
typedef bool item_reader(const struct call *call, struct item_source *source, void *content,
			 struct error *error);

/* The two halves of a command that makes or changes an item. */
void prepare_item(const struct call *call, const struct item_kind *kind, item_reader *read);
struct item *put_item(const struct call *call, const struct item_kind *kind, item_reader *read,
		      struct error *error);

/* The end of put_item(), for content that is at hand. */
struct item *put_content(const struct call *call, const struct item_kind *kind,
			 union item_content content, struct error *error);

/* The same for a drawing, whose reference it takes over. With NULL it just fails. */
struct item *put_drawing(const struct call *call, const struct item_kind *kind,
			 struct drawing *drawing, struct error *error);

/* Ends a call that has put an item. With NULL, from a put that failed, it just fails. */
bool call_reply_item(struct call *call, struct item *item, struct error *error);

/* The item that the call's `id` names, if there is one and it is of that kind. */
struct item *call_item(const struct call *call, const struct item_kind *kind);
/* The same, but it fails if there is no such marker. */
struct item *call_marker(const struct call *call, struct error *error);

/* Whether to take the parameter's value: it was given, or the item is new and gets the default. */
static inline bool call_sets(const struct call *call, const void *old, const char *name)
{
	return !old || call_has(call, name);
}
