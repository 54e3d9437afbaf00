/* The handler of each command, by its file. table.c says what each of them needs. */
#pragma once

#include "app/app.h"
#include "scene/place.h"

/* It ends with call_reply() or session_wait(), or fails and changes nothing. */
typedef bool command_handler(struct call *call, struct error *error);
/* Asks for whatever slow the handler will need: see prepare.h. */
typedef void command_preparer(struct call *call);

/* The place that a parameter gives. There is a map. */
static inline bool call_place(const struct call *call, const char *name, struct place *place,
			      struct error *error)
{
	return place_find(call->app->scene, json_object_get(call->params, name), place, error);
}

/* camera.c */
command_handler handle_scroll, handle_scroll_to, handle_center, handle_zoom, handle_fit;

/* display.c */
command_handler handle_blank, handle_redraw;

/* item.c */
command_handler handle_remove;
command_preparer prepare_remove;

/* layer.c */
command_handler handle_layer;
/* By a value that has passed as a PARAM_NAME. */
struct layer *layer_find(const struct map *map, const json_t *value, struct error *error);

/* line_area.c */
command_handler handle_line, handle_area;
command_preparer prepare_line, prepare_area;
/* With the call's id and style. */
struct item *put_line(const struct call *call, const struct vertex *points, size_t count,
		      struct error *error);

/* list.c */
command_handler handle_items, handle_objects;

/* load.c */
command_handler handle_load, handle_reload;
command_preparer prepare_load;
struct map_request map_request_of(const struct call *call);

/* marker.c */
command_handler handle_marker, handle_follow, handle_steer;
command_preparer prepare_marker;

/* panel.c */
command_handler handle_panel;
command_preparer prepare_panel;

/* pick.c */
command_handler handle_pick, handle_locate;

/* route.c */
command_handler handle_route, handle_walk;

/* screenshot.c */
command_handler handle_screenshot;
/* After a frame: takes the next screenshot, if its time has come. */
void screenshots_check(struct app *app);

/* set.c */
command_handler handle_set;
command_preparer prepare_set;

/* set_tiles.c */
command_handler handle_set_tiles;

/* status.c */
command_handler handle_status, handle_stats;

/* subscribe.c */
command_handler handle_subscribe;

/* touch_key.c */
command_handler handle_touch, handle_key;

/* wait.c */
command_handler handle_wait;
/* After a frame: ends the waits that are over. Returns the session of the oldest, or NULL. */
struct session *waiters_check(struct app *app);
