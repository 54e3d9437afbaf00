#include "app/events.h"

#include <string.h>

#include "app/to_json.h"
#include "ui/keyboard.h"

void emit_touch(struct app *app, enum event_id event, struct tap tap)
{
	struct scene *scene = app->scene;

	if (!server_has_subscriber(&app->server, event) || !(scene->map || tap.control))
		return;
	scene_settle_labels(scene);
	server_emit_unless(&app->server, event, tap.was_long ? EVENT_LONG_PRESS : EVENT_COUNT,
			   describe_tap(scene, tap));
}

void emit_text(void *app, const struct item *keyboard)
{
	server_emit(&((struct app *)app)->server, EVENT_TEXT,
		    json_pack("{ssss}", "id", keyboard->common.id, "text",
			      ((const struct keyboard *)&keyboard->content)->text));
}

void emit_input_device(void *app, struct input_device_info info, bool added)
{
	server_emit(&((struct app *)app)->server, EVENT_INPUT,
		    json_pack("{ssssssss}", "state", added ? "added" : "removed", "path", info.path,
			      "name", info.name, "kind", info.kind));
}

void emit_key(void *app, const char *name, bool down)
{
	server_emit(&((struct app *)app)->server, EVENT_KEY,
		    json_pack("{ssss}", "name", name, "state", down ? "down" : "up"));
}

void emit_scan(void *app, const char *text)
{
	server_emit(&((struct app *)app)->server, EVENT_SCAN, json_pack("{ss}", "text", text));
}

static void on_arrived(void *data, const struct item *marker)
{
	struct app *app = data;

	if (server_has_subscriber(&app->server, EVENT_ARRIVE))
		server_emit(&app->server, EVENT_ARRIVE, describe_item(app->scene, marker));
}

static void on_crossed(void *data, const struct item *marker, const struct map *floor,
		       const struct object *object, bool entered)
{
	struct app *app = data;

	server_emit(&app->server, entered ? EVENT_ENTER : EVENT_LEAVE,
		    json_pack("{ssso}", "id", marker->common.id, "object",
			      describe_object(floor, object)));
}

static void on_stepped(void *data, const struct item *marker, struct cell onto)
{
	struct app *app = data;
	const struct scene *scene = app->scene;
	const struct map *floor = scene_floor_of(scene, marker);
	struct map_point center = grid_cell_center(&floor->grid, onto);
	json_t *step =
		describe_pick(scene, (struct place){ floor, .point = center, .probe = center });

	object_put(&step, "id", json_string(marker->common.id));
	server_emit(&app->server, EVENT_STEP, step);
}

static void on_floor_shown(void *data)
{
	struct app *app = data;

	server_emit(&app->server, EVENT_FLOOR, describe_floors(app->scene->map));
}

void events_review_subscribers(struct app *app)
{
	app->scene->floor_listener.changed = on_floor_shown;
	app->scene->floor_listener.data = app;
	app->scene->motion.listener = (struct motion_listener){
		.arrived = on_arrived,
		.crossed = on_crossed,
		.stepped = server_has_subscriber(&app->server, EVENT_STEP) ? on_stepped : NULL,
		.wants_crossings = server_has_subscriber(&app->server, EVENT_ENTER) ||
				   server_has_subscriber(&app->server, EVENT_LEAVE),
		.data = app,
	};
}

/* In what a client can see of them, blanking aside. */
static bool outputs_differ(const struct output *a, const struct output *b)
{
	return strcmp(a->name, b->name) != 0 || a->size.width != b->size.width ||
	       a->size.height != b->size.height || a->rotation != b->rotation ||
	       a->buffers[0].format != b->buffers[0].format || output_pans(a) != output_pans(b);
}

/* A change of mode is one event, which comes with a frame once the panels have been laid out. */
void emit_view_changes(struct app *app)
{
	const struct camera *camera = &app->scene->camera;
	bool is_moving = camera_is_moving(camera);
	bool has_moved = camera_poses_differ(camera->pose, app->announced.pose) ||
			 is_moving != app->announced.is_moving;

	if (outputs_differ(app->output, &app->announced.output) &&
	    !scene_awaits_texts(app->scene)) {
		app->announced.output = *app->output;
		server_emit(&app->server, EVENT_DISPLAY, describe_screen(app->output));
	}
	app->announced.pose = camera->pose;
	app->announced.is_moving = is_moving;
	if (has_moved && server_has_subscriber(&app->server, EVENT_CAMERA))
		server_emit(&app->server, EVENT_CAMERA, describe_camera(app->scene, camera->pose));
}
