/* What each command does. */
#pragma once

#include "control/call.h"

struct handler {
	/* It ends with call_reply() or call_wait(), or fails and changes nothing. */
	bool (*run)(struct call *call, struct error *error);
	bool needs_map;
	/* Slow work to be done before any member of the message runs. May be NULL. */
	void (*prepare)(struct call *call);
};

const struct handler *handler_of(const struct command *command);

/* loading.c */
void prepare_map(struct call *call);
bool handle_load(struct call *call, struct error *error);

/* viewing.c */
bool handle_scroll(struct call *call, struct error *error);
bool handle_scroll_to(struct call *call, struct error *error);
bool handle_center(struct call *call, struct error *error);
bool handle_zoom(struct call *call, struct error *error);
bool handle_fit(struct call *call, struct error *error);
bool handle_pick(struct call *call, struct error *error);
bool handle_locate(struct call *call, struct error *error);

/* layering.c */
bool handle_layer(struct call *call, struct error *error);

/* listing.c */
bool handle_objects(struct call *call, struct error *error);

/* waiting.c */
bool handle_wait(struct call *call, struct error *error);
/* Ends the waits that are over. Returns the session of the oldest, or NULL. */
struct session *waiters_check(struct control *control);

/* screenshot.c */
bool handle_screenshot(struct call *call, struct error *error);
void shots_check(struct control *control);
