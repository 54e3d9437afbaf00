/* The public calls: C arguments to JSON, and JSON to the structs of tilepan.h. */
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/lib/handle.h"
#include "protocol/commands.h"
#include "protocol/wire.h"

static double number(const json_t *object, const char *name)
{
	return json_number_value(json_object_get(object, name));
}

static int integer(const json_t *object, const char *name)
{
	return (int)json_integer_value(json_object_get(object, name));
}

static const struct tilepan_map *read_map(struct tilepan_map *map, const json_t *object,
					  const char *json)
{
	const char *layout = json_string_value(json_object_get(object, "layout"));
	const json_t *bounds = json_object_get(object, "bounds");

	*map = (struct tilepan_map){
		.json = json,
		.layout = layout ? layout : "",
		.cols = integer(object, "cols"),
		.rows = integer(object, "rows"),
		.tile_width = integer(object, "tile_width"),
		.tile_height = integer(object, "tile_height"),
		.x = number(bounds, "x"),
		.y = number(bounds, "y"),
		.width = number(bounds, "width"),
		.height = number(bounds, "height"),
		.warning_count = (int)json_array_size(json_object_get(object, "warnings")),
	};
	return map;
}

static const struct tilepan_camera *read_camera(struct tilepan_camera *camera, const json_t *object)
{
	*camera = (struct tilepan_camera){
		.x = number(object, "x"),
		.y = number(object, "y"),
		.zoom = number(object, "zoom"),
		.moving = json_is_true(json_object_get(object, "moving")),
	};
	return camera;
}

static const struct tilepan_spot *read_pick(struct tilepan_spot *pick, const json_t *object,
					    const char *json)
{
	const json_t *top = json_array_get(json_object_get(object, "tiles"), 0);

	*pick = (struct tilepan_spot){
		.json = json,
		.col = integer(object, "col"),
		.row = integer(object, "row"),
		.inside = json_is_true(json_object_get(object, "inside")),
		.map_x = number(object, "map_x"),
		.map_y = number(object, "map_y"),
		.gid = (unsigned)json_integer_value(json_object_get(top, "gid")),
	};
	return pick;
}

static bool call(struct tilepan *tilepan, enum command_id id, json_t *params)
{
	return params ? handle_call(tilepan, commands[id].name, params)
		      : fail_memory(&tilepan->error);
}

const struct tilepan_map *tilepan_load(struct tilepan *tilepan, const char *path, unsigned flags)
{
	const struct held_value *result = &tilepan->result.held;

	if (flags & ~(unsigned)(TILEPAN_LOAD_KEEP_CAMERA | TILEPAN_LOAD_KEEP_ITEMS))
		return fail_null(&tilepan->error, ERROR_PARAMS, "unknown flags in %#x", flags);

	json_t *params = json_pack("{sssbsb}", "path", path, "keep_camera",
				   (flags & TILEPAN_LOAD_KEEP_CAMERA) != 0, "keep_items",
				   (flags & TILEPAN_LOAD_KEEP_ITEMS) != 0);

	if (!params)
		return fail_null(&tilepan->error, ERROR_PARAMS, "path must be UTF-8 text");
	if (!call(tilepan, COMMAND_LOAD, params))
		return NULL;
	return read_map(&tilepan->result.map, result->value, result->text);
}

/* JSON cannot hold NaN or infinity, so the library must refuse them instead of the daemon. */
static bool are_finite(struct tilepan *tilepan, const char *names, double first, double second)
{
	return (isfinite(first) && isfinite(second)) ||
	       fail(&tilepan->error, ERROR_PARAMS, "%s must be finite numbers", names);
}

static const struct tilepan_camera *move(struct tilepan *tilepan, enum command_id id,
					 json_t *params)
{
	if (!call(tilepan, id, params))
		return NULL;
	return read_camera(&tilepan->result.camera, tilepan->result.held.value);
}

const struct tilepan_camera *tilepan_scroll(struct tilepan *tilepan, double dx, double dy,
					    int duration)
{
	if (!are_finite(tilepan, "dx and dy", dx, dy))
		return NULL;
	return move(tilepan, COMMAND_SCROLL,
		    json_pack("{sfsfsi}", "dx", dx, "dy", dy, "duration", duration));
}

const struct tilepan_camera *tilepan_scroll_to(struct tilepan *tilepan, double x, double y,
					       int duration)
{
	if (!are_finite(tilepan, "x and y", x, y))
		return NULL;
	return move(tilepan, COMMAND_SCROLL_TO,
		    json_pack("{sfsfsi}", "x", x, "y", y, "duration", duration));
}

const struct tilepan_camera *tilepan_center(struct tilepan *tilepan, double col, double row,
					    int duration)
{
	if (!are_finite(tilepan, "col and row", col, row))
		return NULL;
	return move(tilepan, COMMAND_CENTER,
		    json_pack("{s{sfsf}si}", "at", "col", col, "row", row, "duration", duration));
}

static const struct tilepan_spot *pick(struct tilepan *tilepan, json_t *params)
{
	const struct held_value *result = &tilepan->result.held;

	if (!call(tilepan, COMMAND_PICK, params))
		return NULL;
	return read_pick(&tilepan->result.pick, result->value, result->text);
}

const struct tilepan_spot *tilepan_pick(struct tilepan *tilepan, int x, int y)
{
	return pick(tilepan, json_pack("{sisi}", "x", x, "y", y));
}

const struct tilepan_spot *tilepan_pick_at(struct tilepan *tilepan, const char *name)
{
	json_t *params = json_pack("{ss}", "at", name);

	if (!params)
		return fail_null(&tilepan->error, ERROR_PARAMS, "name must be UTF-8 text");
	return pick(tilepan, params);
}

const char *tilepan_call(struct tilepan *tilepan, const char *method, const char *params)
{
	const char *text = params && *params ? params : "{}";
	json_t *object = wire_parse(text, strlen(text), &tilepan->error);

	if (!object) {
		error_locate(&tilepan->error, "params");
		return NULL;
	}
	return handle_call(tilepan, method, object) ? tilepan->result.held.text : NULL;
}

const char *tilepan_callf(struct tilepan *tilepan, const char *method, const char *format, ...)
{
	/* The program's own locale might write 0.5 as 0,5. */
	locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
	va_list arguments;
	char *params;

	if (!plain)
		return no_memory(&tilepan->error);

	locale_t own = uselocale(plain);

	va_start(arguments, format);
	int length = vasprintf(&params, format, arguments);
	va_end(arguments);
	uselocale(own);
	freelocale(plain);
	if (length < 0)
		return no_memory(&tilepan->error);

	const char *result = tilepan_call(tilepan, method, params);

	free(params);
	return result;
}

int tilepan_next_event(struct tilepan *tilepan, int timeout, const struct tilepan_event **event)
{
	const struct held_value *held = &tilepan->event.held;
	struct tilepan_event *next = &tilepan->event.event;
	int found = handle_next_event(tilepan, timeout);

	*event = NULL;
	if (found <= 0)
		return found;

	const json_t *params = json_object_get(held->value, "params");

	*next = (struct tilepan_event){ .name = message_event(held->value), .json = held->text };
	if (strcmp(next->name, event_names[EVENT_CAMERA]) == 0)
		next->camera = read_camera(&tilepan->event.camera, params);
	if (strcmp(next->name, event_names[EVENT_TAP]) == 0 ||
	    strcmp(next->name, event_names[EVENT_LONG_PRESS]) == 0) {
		next->pick = read_pick(&tilepan->event.pick, params, held->text);
		next->x = number(params, "x");
		next->y = number(params, "y");
	}
	*event = next;
	return 1;
}
