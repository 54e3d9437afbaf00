/* What each command does. */
#pragma once

#include "rpc/call.h"

struct handler {
	/* It ends with call_reply() or call_wait(), or fails and changes nothing. */
	bool (*run)(struct call *call, struct error *error);
	bool needs_map;
	bool keeps_memory; /* so that enough such requests would use it all */
	/* Slow work to be done before any member of the message runs. May be NULL. */
	void (*prepare)(struct call *call);
};

const struct handler *handler_of(const struct command *command);

/* loading.c */
/* Takes over the map that this request gave, and leaves NULL in its place. */
void control_show(struct control *control, struct map **map, const struct map_request *request,
		  bool keep_camera, bool keep_items);
void prepare_map(struct call *call);
bool handle_load(struct call *call, struct error *error);

/* configuring.c */
bool handle_reload(struct call *call, struct error *error);

/* viewing.c */
bool handle_scroll(struct call *call, struct error *error);
bool handle_scroll_to(struct call *call, struct error *error);
bool handle_center(struct call *call, struct error *error);
bool handle_zoom(struct call *call, struct error *error);
bool handle_fit(struct call *call, struct error *error);
bool handle_pick(struct call *call, struct error *error);
bool handle_locate(struct call *call, struct error *error);

/* editing.c */
bool handle_set_tiles(struct call *call, struct error *error);

/* marking.c */
bool handle_marker(struct call *call, struct error *error);
bool handle_follow(struct call *call, struct error *error);
bool handle_steer(struct call *call, struct error *error);

/* itemizing.c */
bool handle_remove(struct call *call, struct error *error);

/* outlining.c */
bool handle_line(struct call *call, struct error *error);
bool handle_area(struct call *call, struct error *error);

/* paneling.c */
bool handle_panel(struct call *call, struct error *error);

/* routing.c */
bool handle_route(struct call *call, struct error *error);
bool handle_walk(struct call *call, struct error *error);
/* For a tap: sends the steered marker there, or as near as an object allows. Else nothing. */
void routes_steer_to(struct control *control, struct screen_point point);

/* layering.c */
/* By a value that has passed as a PARAM_NAME. */
struct layer *layer_find(const struct map *map, const json_t *value, struct error *error);
bool handle_layer(struct call *call, struct error *error);

/* listing.c */
bool handle_items(struct call *call, struct error *error);
bool handle_objects(struct call *call, struct error *error);

/* waiting.c */
bool handle_wait(struct call *call, struct error *error);
/* Ends the waits that are over. Returns the session of the oldest, or NULL. */
struct session *waiters_check(struct control *control);

/* screenshot.c */
bool handle_screenshot(struct call *call, struct error *error);
void shots_check(struct control *control);
