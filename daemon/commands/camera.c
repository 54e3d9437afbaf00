/* `scroll`, `scroll-to`, `center`, `zoom` and `fit`. */
#include "app/to_json.h"
#include "commands/handlers.h"

static bool reply_moved(struct call *call, struct error *error)
{
	const struct camera *camera = &call->app->scene->camera;

	scene_changed(call->app->scene);
	return call_reply(call, describe_camera(camera, camera_target(camera)), error);
}

bool handle_scroll(struct call *call, struct error *error)
{
	struct screen_delta delta = { call_number(call, "dx"), call_number(call, "dy") };

	camera_scroll(&call->app->scene->camera, delta, call_duration(call, "duration"),
		      clock_now());
	return reply_moved(call, error);
}

bool handle_scroll_to(struct call *call, struct error *error)
{
	struct map_point corner = map_point_from(call_number(call, "x"), call_number(call, "y"));

	camera_scroll_to(&call->app->scene->camera, corner, call_duration(call, "duration"),
			 clock_now());
	return reply_moved(call, error);
}

bool handle_center(struct call *call, struct error *error)
{
	struct place place;

	if (!call_place(call, "at", &place, error))
		return false;

	struct camera *camera = &call->app->scene->camera;
	int32_t zoom = call_has(call, "zoom") ? zoom_from_factor(call_number(call, "zoom"))
					      : camera->pose.zoom;

	camera_center(camera, place.point, zoom, call_duration(call, "duration"), clock_now());
	return reply_moved(call, error);
}

bool handle_zoom(struct call *call, struct error *error)
{
	struct camera *camera = &call->app->scene->camera;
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
	struct camera *camera = &call->app->scene->camera;
	const struct map *map = call->app->scene->map;
	struct place place = { .point = map_middle(map), .size = rect_size(map->bounds) };
	int32_t padding = (int32_t)call_number(call, "padding");
	struct size room = { camera->screen.width - 2 * padding,
			     camera->screen.height - 2 * padding };

	if (MIN(room.width, room.height) < 1)
		return fail(error, ERROR_PARAMS,
			    "a padding of %d leaves no room on a screen of %dx%d", padding,
			    camera->screen.width, camera->screen.height);
	if (call_has(call, "at") && !call_place(call, "at", &place, error))
		return false;
	if (place.object)
		place = place_of_box(place.object);
	camera_center(camera, place.point, zoom_to_fit(place.size, room),
		      call_duration(call, "duration"), clock_now());
	return reply_moved(call, error);
}
