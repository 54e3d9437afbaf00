/* The commands that move the camera, and those that ask what is where. */
#include "app/to_json.h"
#include "commands/table.h"

static bool reply_moved(struct call *call, struct error *error)
{
	const struct camera *camera = &call->scene->camera;

	scene_changed(call->scene);
	return call_reply(call, describe_camera(camera, camera_target(camera)), error);
}

static bool find_at(const struct call *call, struct place *place, struct error *error)
{
	return place_find(call->scene, json_object_get(call->params, "at"), place, error);
}

bool handle_scroll(struct call *call, struct error *error)
{
	struct screen_delta delta = { call_number(call, "dx"), call_number(call, "dy") };

	camera_scroll(&call->scene->camera, delta, call_duration(call, "duration"), clock_now());
	return reply_moved(call, error);
}

bool handle_scroll_to(struct call *call, struct error *error)
{
	struct map_point corner = map_point_from(call_number(call, "x"), call_number(call, "y"));

	camera_scroll_to(&call->scene->camera, corner, call_duration(call, "duration"),
			 clock_now());
	return reply_moved(call, error);
}

bool handle_center(struct call *call, struct error *error)
{
	struct place place;

	if (!find_at(call, &place, error))
		return false;

	struct camera *camera = &call->scene->camera;
	int32_t zoom = call_has(call, "zoom") ? zoom_from_factor(call_number(call, "zoom"))
					      : camera->pose.zoom;

	camera_center(camera, place.point, zoom, call_duration(call, "duration"), clock_now());
	return reply_moved(call, error);
}

bool handle_zoom(struct call *call, struct error *error)
{
	struct camera *camera = &call->scene->camera;
	struct screen_point about = {
		call_has(call, "x") ? call_number(call, "x") : camera->screen.width / 2.0,
		call_has(call, "y") ? call_number(call, "y") : camera->screen.height / 2.0,
	};

	camera_zoom(camera, zoom_from_factor(call_number(call, "factor")), about,
		    call_duration(call, "duration"), clock_now());
	return reply_moved(call, error);
}

bool handle_fit(struct call *call, struct error *error)
{
	struct camera *camera = &call->scene->camera;
	struct rect bounds = call->scene->map->bounds;
	struct place place = { .point = { bounds.x0 + bounds.x1, bounds.y0 + bounds.y1, 2 },
			       .size = rect_size(bounds) };
	int32_t padding = (int32_t)call_number(call, "padding");
	struct size room = { camera->screen.width - 2 * padding,
			     camera->screen.height - 2 * padding };

	if (MIN(room.width, room.height) < 1)
		return fail(error, ERROR_PARAMS,
			    "a padding of %d leaves no room on a screen of %dx%d", padding,
			    camera->screen.width, camera->screen.height);
	if (call_has(call, "at") && !find_at(call, &place, error))
		return false;
	camera_center(camera, place.point, zoom_to_fit(place.size, room),
		      call_duration(call, "duration"), clock_now());
	return reply_moved(call, error);
}

static bool find_picked(const struct call *call, struct place *place, struct error *error)
{
	bool has_x = call_has(call, "x"), has_y = call_has(call, "y");

	if (call_has(call, "at") && (has_x || has_y))
		return fail(error, ERROR_PARAMS, "give either at, or x and y");
	if (call_has(call, "at"))
		return find_at(call, place, error);
	if (!has_x || !has_y)
		return fail(error, ERROR_PARAMS, "%s is missing: give x and y, or at",
			    has_x ? "y" : "x");
	*place = place_on_screen(call->scene, (struct screen_point){ call_number(call, "x"),
								     call_number(call, "y") });
	return true;
}

bool handle_pick(struct call *call, struct error *error)
{
	struct place place;

	return find_picked(call, &place, error) &&
	       call_reply(call, describe_pick(call->scene, place), error);
}

bool handle_locate(struct call *call, struct error *error)
{
	struct place place;

	return find_at(call, &place, error) &&
	       call_reply(call, describe_location(call->scene, place), error);
}
