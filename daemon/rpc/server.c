#include <stdlib.h>
#include <string.h>

#include "app/to_json.h"
#include "commands/table.h"
#include "rpc/connection.h"
#include "rpc/server_private.h"

static bool has_subscriber(const struct control *control, enum event_id event)
{
	const struct connection *connection;

	LIST_FOREACH(connection, &control->connections, link) {
		if (connection_wants(connection, event))
			return true;
	}
	return false;
}

void control_emit(struct control *control, enum event_id event, json_t *params)
{
	json_t *message = wire_event(event_names[event], params);
	struct connection *connection;
	struct lines line = { 0 };

	if (has_subscriber(control, event))
		lines_add_json(&line, message, "\n");
	json_decref(message);
	LIST_FOREACH(connection, &control->connections, link) {
		if (connection_wants(connection, event))
			connection_send_event(connection, event, &line);
	}
	lines_clear(&line);
}

void control_tap(struct control *control, struct screen_point point)
{
	const struct scene *scene = control->rooms.scene;

	if (!scene->map)
		return;
	control_emit(control, EVENT_TAP, describe_tap(scene, point));
	if (scene->motion.steering.marker && !items_pick_panel(scene->items, point))
		routes_steer_to(control, point);
}

void control_long_press(struct control *control, struct screen_point point)
{
	const struct scene *scene = control->rooms.scene;

	if (scene->map)
		control_emit(control, EVENT_LONG_PRESS, describe_tap(scene, point));
}

void control_device(struct control *control, struct input_device_info info, bool added)
{
	control_emit(control, EVENT_INPUT,
		     json_pack("{ssssssss}", "state", added ? "added" : "removed", "path",
			       info.path, "name", info.name, "kind", info.kind));
}

void control_key(struct control *control, const char *name, bool down)
{
	control_emit(control, EVENT_KEY,
		     json_pack("{ssss}", "name", name, "state", down ? "down" : "up"));
}

static void on_arrived(void *data, const struct item *marker)
{
	struct control *control = data;

	if (has_subscriber(control, EVENT_ARRIVE))
		control_emit(control, EVENT_ARRIVE, describe_item(control->rooms.scene, marker));
}

static void on_crossed(void *data, const struct item *marker, const struct object *object,
		       bool entered)
{
	struct control *control = data;

	control_emit(control, entered ? EVENT_ENTER : EVENT_LEAVE,
		     json_pack("{ssso}", "id", marker->common.id, "object",
			       describe_object(control->rooms.scene->map, object)));
}

static void on_stepped(void *data, const struct item *marker, struct cell onto)
{
	struct control *control = data;
	const struct scene *scene = control->rooms.scene;
	struct map_point center = grid_cell_center(&scene->map->grid, onto);
	json_t *step = describe_pick(scene, (struct place){ .point = center, .probe = center });

	object_put(&step, "id", json_string(marker->common.id));
	control_emit(control, EVENT_STEP, step);
}

void control_review_subscribers(struct control *control)
{
	control->rooms.scene->motion.listener = (struct motion_listener){
		.arrived = on_arrived,
		.crossed = on_crossed,
		.stepped = has_subscriber(control, EVENT_STEP) ? on_stepped : NULL,
		.wants_crossings = has_subscriber(control, EVENT_ENTER) ||
				   has_subscriber(control, EVENT_LEAVE),
		.data = control,
	};
}

static void announce_camera(struct control *control)
{
	const struct camera *camera = &control->rooms.scene->camera;
	struct camera_state now = { camera->pose, camera_is_moving(camera) };
	struct camera_state before = control->announced;

	control->announced = now;
	if ((camera_poses_differ(now.pose, before.pose) || now.moving != before.moving) &&
	    has_subscriber(control, EVENT_CAMERA))
		control_emit(control, EVENT_CAMERA, describe_camera(camera, camera->pose));
}

/* In what a client can see of them, blanking aside. */
static bool outputs_differ(const struct output *a, const struct output *b)
{
	return strcmp(a->name, b->name) != 0 || a->size.width != b->size.width ||
	       a->size.height != b->size.height || a->rotation != b->rotation ||
	       a->buffers[0].format != b->buffers[0].format || output_pans(a) != output_pans(b);
}

/* With a frame, so a change of mode is one event, and a display that shows nothing makes none. */
static void announce_display(struct control *control)
{
	const struct output *output = control->rooms.output;

	if (!outputs_differ(output, &control->announced_output))
		return;
	control->announced_output = *output;
	control_emit(control, EVENT_DISPLAY, describe_screen(output));
}

static void on_shown(void *data)
{
	struct control *control = data;

	/* After a long frame the next is due at once. Who asked meanwhile must not sit out both. */
	connections_receive(control);
	scheduler_serve_interactive(&control->scheduler);
	announce_display(control);
	announce_camera(control);
	shots_check(control);

	struct session *resumed = waiters_check(control);

	/* A script that paces itself by `wait` gets its next move into the very next frame. */
	if (resumed)
		connection_take_turn(resumed->data);
}

static void on_accepted(void *control, int fd)
{
	connection_accept(control, fd);
}

struct control *control_create(const struct rooms *rooms, struct listener *listener,
			       struct configurator configurator, struct error *error)
{
	struct control *control = calloc(1, sizeof(*control));

	if (!control)
		return no_memory(error);
	control->rooms = *rooms;
	control->listener = listener;
	control->configurator = configurator;
	control->announced_output = *rooms->output;
	control->start_time = clock_now();
	TAILQ_INIT(&control->waiters);
	TAILQ_INIT(&control->shots);
	control->loader = worker_create(rooms->loop, error);
	control->encoder = worker_create(rooms->loop, error);
	control->router = worker_create(rooms->loop, error);
	if (!control->loader || !control->encoder || !control->router ||
	    !scheduler_init(&control->scheduler, rooms->loop, error) ||
	    !idle_init(control, error)) {
		control_destroy(control);
		return NULL;
	}
	renderer_listen(rooms->renderer, &(struct renderer_listener){ on_shown, control });
	return control;
}

void control_destroy(struct control *control)
{
	if (!control)
		return;
	while (!LIST_EMPTY(&control->connections))
		connection_destroy(LIST_FIRST(&control->connections));
	scheduler_clear(&control->scheduler);
	idle_clear(control);
	worker_destroy(control->loader);
	worker_destroy(control->encoder);
	worker_destroy(control->router);
	json_decref(control->configured_settings);
	free(control);
}

void control_serve(struct control *control)
{
	listener_start(control->listener, on_accepted, control);
	idle_schedule(control);
}
