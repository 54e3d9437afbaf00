/* `scroll`, `scroll-to`, `center`, `zoom` and `fit`. */
#include "app/to_json.h"
#include "commands/handlers.h"

static bool reply_moved(struct call *call, struct error *error)
{
	const struct camera *camera = &call->app->scene->camera;

	scene_changed(call->app->scene);
	state_changed(call->app);
	return call_reply(call, describe_camera(call->app->scene, camera_target(camera)), error);
}

static bool check_reach(const struct call *call, const char *name, struct error *error)
{
	return place_check_reach(call->app->scene->map, name, call_number(call, name), error);
}

bool handle_scroll(struct call *call, struct error *error)
{
	struct screen_delta delta = { call_number(call, "dx"), call_number(call, "dy") };

	if (!check_reach(call, "dx", error) || !check_reach(call, "dy", error))
		return false;
	camera_scroll(&call->app->scene->camera, delta, call_duration(call, "duration"),
		      clock_now());
	return reply_moved(call, error);
}

bool handle_scroll_to(struct call *call, struct error *error)
{
	struct map_point corner = map_point_from(call_number(call, "x"), call_number(call, "y"));

	if (!check_reach(call, "x", error) || !check_reach(call, "y", error))
		return false;
	camera_scroll_to(&call->app->scene->camera, corner, call_duration(call, "duration"),
			 clock_now());
	return reply_moved(call, error);
}

static bool find_zoom(const struct call *call, double *zoom, struct error *error)
{
	const struct scene *scene = call->app->scene;

	*zoom = call_has(call, "zoom") ? call_number(call, "zoom") : scene->camera.pose.zoom;
	if (!call_has(call, "level"))
		return true;
	if (call_has(call, "zoom"))
		return fail(error, ERROR_PARAMS, "give either zoom or level");
	if (!scene->map->pyramid)
		return fail(error, ERROR_NOT_NOW,
			    "level needs a tile pyramid, which this map is not");
	*zoom = exp2(call_number(call, "level") - scene->map->pyramid->max_level);
	return true;
}

bool handle_center(struct call *call, struct error *error)
{
	struct place place;
	double zoom;

	if (!call_place(call, "at", &place, error) || !find_zoom(call, &zoom, error))
		return false;
	scene_show_floor(call->app->scene, place.floor);
	camera_center(&call->app->scene->camera, place.point, zoom, call_duration(call, "duration"),
		      clock_now());
	return reply_moved(call, error);
}

bool handle_zoom(struct call *call, struct error *error)
{
	struct camera *camera = &call->app->scene->camera;
	struct screen_point about = {
		call_has(call, "x") ? call_number(call, "x") : camera_middle(camera).x,
		call_has(call, "y") ? call_number(call, "y") : camera_middle(camera).y,
	};

	if (call_has(call, "factor") == call_has(call, "by"))
		return fail(error, ERROR_PARAMS,
			    call_has(call, "by") ? "give either factor or by"
						 : "factor is missing: give it, or by");

	/* From where the camera is going, so that quick presses of a button add up. */
	double zoom = call_has(call, "by") ? camera_target(camera).zoom * call_number(call, "by")
					   : call_number(call, "factor");

	camera_zoom(camera, zoom, about, call_duration(call, "duration"), clock_now());
	return reply_moved(call, error);
}

/* What is to be shown: a box of map pixels, and the screen pixels that reach out from it. */
struct subject {
	const struct map *floor;
	struct box box;
	struct rect reach;
};

/* It takes the items of one floor: the one that is shown if that has any, and else the first's. */
static void add_item(const struct scene *scene, struct subject *subject, const struct item *item)
{
	const struct map *floor = scene_floor_of(scene, item);

	if (item->traits & ITEM_ON_SCREEN)
		return;
	if (!subject->floor || (floor == scene->map && subject->floor != floor))
		*subject = (struct subject){ floor, .box = NO_BOX };
	if (floor != subject->floor)
		return;
	subject->box = box_hull(subject->box, item->kind->extent(&item->content));
	/* At no zoom at all, only what has its size in screen pixels is left. */
	subject->reach = rect_hull(subject->reach,
				   item->kind->bounds(&item->content, (struct projection){ 0 }));
}

/* An id that exists names only that item, whatever is in it. */
static bool find_matching(const struct scene *scene, const char *match, struct subject *subject,
			  struct error *error)
{
	const struct items *items = scene->items;
	const struct item *item = items_find(items, match);
	struct glob glob = glob_of(match);

	*subject = (struct subject){ .box = NO_BOX };
	if (item)
		add_item(scene, subject, item);
	for (struct ranks left = items_candidates(items, &glob); !item && left.first < left.end;
	     left.first++) {
		if (glob_matches(&glob, items_at(items, left.first)->common.id))
			add_item(scene, subject, items_at(items, left.first));
	}
	return !box_is_empty(subject->box) ||
	       fail(error, ERROR_NO_SUCH, "no item on the map matches \"%.200s\"", match);
}

static bool find_subject(const struct call *call, struct subject *subject, struct error *error)
{
	struct place place = { call->app->scene->map, .box = call->app->scene->map->bounds };

	if (call_has(call, "at") && call_has(call, "match"))
		return fail(error, ERROR_PARAMS, "give either at or match");
	if (call_has(call, "match"))
		return find_matching(call->app->scene, call_text(call, "match"), subject, error);
	if (call_has(call, "at") && !call_place(call, "at", &place, error))
		return false;
	*subject = (struct subject){ place.floor, .box = place.box };
	return true;
}

bool handle_fit(struct call *call, struct error *error)
{
	struct scene *scene = call->app->scene;
	struct camera *camera = &scene->camera;
	int32_t padding = (int32_t)call_number(call, "padding");
	struct size window = rect_size(camera_window(camera));
	struct size room = { window.width - 2 * padding, window.height - 2 * padding };
	struct subject subject = { 0 };

	if (MIN(room.width, room.height) < 1)
		return fail(error, ERROR_PARAMS,
			    "a padding of %d leaves no room on a screen of %dx%d%s", padding,
			    camera->screen.width, camera->screen.height,
			    rect_equals(camera_window(camera), rect_at(0, 0, camera->screen))
				    ? ""
				    : " with this inset");
	if (!find_subject(call, &subject, error))
		return false;
	/* Items reach nowhere on the screen until their floor is shown. */
	if (subject.floor != scene->map) {
		scene_show_floor(scene, subject.floor);
		if (call_has(call, "match"))
			find_subject(call, &subject, error);
	}
	room.width -= MIN(rect_width(subject.reach), room.width / 2);
	room.height -= MIN(rect_height(subject.reach), room.height / 2);

	struct vertex size = box_size(subject.box), middle = box_middle(subject.box);

	if (!scene->map->pyramid)
		size = (struct vertex){ ceil(size.x), ceil(size.y) };

	double zoom = MIN(camera_zoom_to_fit(&camera->limits, size, room), camera->limits.max_zoom);
	struct vertex lean = vertex_scaled(box_middle(box_of_rect(subject.reach)), 1 / zoom);

	camera_center(
		camera,
		map_point_at(scene->map, (struct vertex){ middle.x + lean.x, middle.y + lean.y }),
		zoom, call_duration(call, "duration"), clock_now());
	return reply_moved(call, error);
}
