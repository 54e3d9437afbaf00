/* `load`, `demo` and `new`. Maps are made and freed on the loader's thread, in the order asked. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "app/to_json.h"
#include "commands/table.h"
#include "demo/hero_and_caption.h"

struct load {
	struct job job;
	struct control *control;
	struct map_request request;
	struct map *map;
	struct error error;

	struct call *call; /* NULL once the client has gone */
	char path[];
};

struct disposal {
	struct job job;
	struct map *map;
};

/* A map is many small blocks, which malloc would otherwise keep from the system for good. */
static void run_disposal(struct job *job, const atomic_bool *cancelled)
{
	struct disposal *disposal = (struct disposal *)job;

	map_destroy(disposal->map);
	disposal->map = NULL;
	malloc_trim(0);
}

static void destroy_disposal(struct job *job)
{
	map_destroy(((struct disposal *)job)->map);
	free(job);
}

static void dispose(struct control *control, struct map *map)
{
	struct disposal *disposal = map ? malloc(sizeof(*disposal)) : NULL;

	if (!disposal) {
		map_destroy(map);
		return;
	}
	*disposal = (struct disposal){ { .run = run_disposal, .destroy = destroy_disposal }, map };
	worker_submit(control->loader, &disposal->job);
}

void control_show(struct control *control, struct map **map, const struct map_request *request,
		  bool keep_camera, bool keep_items)
{
	dispose(control, scene_swap_map(control->rooms.scene, *map, keep_camera, keep_items));
	control->shown_request = *request;
	control->shown_request.path = (*map)->path;
	if (!request->path && !keep_items)
		demo_add_items(control->rooms.scene, control->rooms.budget);
	control_emit(control, EVENT_MAP, describe_map(*map));
	*map = NULL;
}

static void run_load(struct job *job, const atomic_bool *cancelled)
{
	struct load *load = (struct load *)job;

	load->map = map_load(load->control->rooms.budget, &load->request, cancelled, &load->error);
	if (!load->map)
		malloc_trim(0);
}

static void finish_load(struct job *job)
{
	struct load *load = (struct load *)job;

	if (!load->call)
		return;
	load->call->map = load->map;
	load->call->load_error = load->error;
	load->map = NULL;
	call_resume(load->call);
}

static void abandon(void *load)
{
	((struct load *)load)->call = NULL;
}

static void destroy_load(struct job *job)
{
	struct load *load = (struct load *)job;

	map_destroy(load->map);
	free(load);
}

static struct load *create_load(struct control *control, const struct map_request *request,
				struct error *error)
{
	size_t size = request->path ? strlen(request->path) + 1 : 0;
	struct load *load = calloc(1, sizeof(*load) + size);

	if (!load)
		return no_memory(error);
	load->job = (struct job){ .run = run_load, .finish = finish_load, .destroy = destroy_load };
	load->control = control;
	load->request = *request;
	if (request->path)
		load->request.path = memcpy(load->path, request->path, size);
	return load;
}

static struct map_request request_of(const struct call *call)
{
	const char *layout = call_text(call, "layout");
	struct map_request request = { .path = call_has(call, "path") ? call_text(call, "path")
								      : NULL };

	request.has_layout = layout && layout_from_name(layout, &request.layout);
	if (call->command == &commands[COMMAND_NEW]) {
		request.path = call_text(call, "tileset");
		request.cols = (int32_t)call_number(call, "cols");
		request.rows = (int32_t)call_number(call, "rows");
		request.tile = (struct size){ (int32_t)call_number(call, "tile_width"),
					      (int32_t)call_number(call, "tile_height") };
	}
	return request;
}

void prepare_map(struct call *call)
{
	struct map_request request = request_of(call);
	struct load *load = create_load(call->control, &request, &call->load_error);

	if (!load)
		return;
	load->call = call;
	call_wait(call, load, abandon);
	worker_submit(call->control->loader, &load->job);
}

bool handle_load(struct call *call, struct error *error)
{
	if (!call->map) {
		*error = call->load_error;
		return false;
	}
	if (!call_reply_ahead(call, describe_map(call->map), error))
		return false;

	struct map_request request = request_of(call);

	control_show(call->control, &call->map, &request, call_bool(call, "keep_camera"),
		     call_bool(call, "keep_items"));
	return true;
}
