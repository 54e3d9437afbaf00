/* The handlers of the commands. table.c says what each of them needs. */
#pragma once

#include "kiosk/state.h"
#include "scene/place.h"

/* It ends with call_reply() or session_wait(), or fails and changes nothing. */
typedef bool command_handler(struct call *call, struct error *error);
/* Starts the jobs that make what the handler will need: see prepare.h. */
typedef void command_preparer(struct call *call);

/* The place that a parameter gives. There is a map. */
static inline bool call_place(const struct call *call, const char *name, struct place *place,
			      struct error *error)
{
	return place_find(call->app->scene, json_object_get(call->params, name), place, error);
}

command_handler handle_blank, handle_block, handle_floor, handle_calibrate, handle_center,
	handle_dump, handle_forget, handle_fit, handle_follow, handle_items, handle_key,
	handle_layer, handle_line, handle_load, handle_locate, handle_marker, handle_objects,
	handle_overlay, handle_control, handle_labels, handle_pick, handle_redraw, handle_reload,
	handle_remove, handle_route, handle_screenshot, handle_scroll, handle_scroll_to, handle_set,
	handle_set_tiles, handle_stats, handle_status, handle_steer, handle_subscribe, handle_touch,
	handle_wait, handle_walk, handle_zoom;
command_preparer prepare_floor, prepare_line, prepare_load, prepare_marker, prepare_overlay,
	prepare_control, prepare_labels, prepare_remove, prepare_set;

/* Starts on the map of a `load`, `demo` or `new`. NULL without memory. */
struct map_load *start_load(const struct call *call);

/* By a value that has passed as a PARAM_NAME. */
struct layer *layer_find(const struct map *map, const json_t *value, struct error *error);

/* With the call's id and style. The parts have their points and floors, and get that style. */
struct item *put_line(const struct call *call, struct polyline *parts, size_t count,
		      struct error *error);

/* After a frame. The second returns the session of the oldest wait that it has ended, or NULL. */
void screenshots_check(struct app *app);
struct session *waiters_check(struct app *app);

/* The table of handlers, as the service that rpc/ gives to clients. */
struct service commands_service(struct app *app);
