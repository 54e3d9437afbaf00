#include "rig.h"

#include <assert.h>
#include <fcntl.h>
#include <glib.h>
#include <sched.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "demo/demo.h"
#include "kiosk/reload.h"
#include "map/formats/load.h"
#include "wiring.h"

/* About the least at which far views get their cache. */
#define MEMORY_LIMIT ((size_t)10 << 20)
#define LONGEST_WAIT 500 /* microseconds */
/* Turns of the loop after which it is given up: a screenshot can wait for a zoom of a day. */
#define MAX_TURNS 200
#define LAST_TURNS 6

struct rig {
	struct app app;
	int client;
	struct lines received;
};

__typeof__(call_duration) __real_call_duration, __wrap_call_duration;
__typeof__(demo_create) __wrap_demo_create;

usec_t __wrap_call_duration(const struct call *call, const char *name)
{
	usec_t duration = __real_call_duration(call, name);

	return strcmp(name, "max") == 0 ? MIN(duration, LONGEST_WAIT) : duration;
}

/* It takes nothing from the input but a layout, and the time of thousands of inputs. */
struct map *__wrap_demo_create(struct budget *budget, enum layout layout, struct error *error)
{
	return no_memory(error);
}

static bool read_configuration(void *rig, struct configuration *configuration, struct error *error)
{
	configuration->settings = json_object();
	configuration->needs_restart = json_array();
	return true;
}

static void start(struct rig *rig, size_t variant)
{
	const struct output_config screen = {
		.mode = { { 48, 32 }, 10000, false },
		.format = &pixel_formats[variant % PIXEL_FORMAT_COUNT],
		.rotation = (enum rotation)(variant / 2 % 4),
		.present = variant / 8 % 4 ? PRESENT_COPY : PRESENT_PAN,
	};
	struct app *app = &rig->app;
	struct error error;

	sd_event_new(&app->loop);
	app->config.read = read_configuration;
	app->output = output_create_headless(app->loop, &screen, &error);

	bool ok = app->output && app_wire(app, NULL, &(struct input_config){ 0 }, &error);

	assert(ok);
}

static void stop(struct rig *rig)
{
	app_unwire(&rig->app);
	output_destroy(rig->app.output);
	sd_event_unref(rig->app.loop);
	close(rig->client);
	lines_clear(&rig->received);
}

static void send_all(struct rig *rig, const void *bytes, size_t size)
{
	int ends[2];
	bool ok = socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0 &&
		  write(ends[0], bytes, size) == (ssize_t)size && shutdown(ends[0], SHUT_WR) == 0;

	assert(ok);
	rig->client = ends[0];
	server_accept(&rig->app.server, ends[1]);
}

static void check_received(struct rig *rig)
{
	size_t length;
	char *line;

	while (lines_read(&rig->received, rig->client) > 0)
		continue;
	while (lines_take(&rig->received, SIZE_MAX / 2, false, &line, &length) == LINES_LINE) {
		json_t *message = json_loadb(line, length, 0, NULL);
		json_t *code = json_object_get(json_object_get(message, "error"), "code");

		assert(message && json_integer_value(code) != ERROR_INTERNAL);
		json_decref(message);
	}
}

static bool is_served(const struct rig *rig)
{
	const struct connection *connection = LIST_FIRST(&rig->app.server.connections);

	return !connection || (connection->at_end && lines_size(&connection->in) == 0 &&
			       !session_is_busy(&connection->session));
}

static void run(struct site *site, const void *bytes, size_t size, size_t variant)
{
	struct rig rig = { .app.budget = site->floors[0]->pool.budget };

	start(&rig, variant);
	scene_swap_site(rig.app.scene, site, false, false);
	send_all(&rig, bytes, size);
	/* With no limit on the wait: a request that is never answered is a timeout. */
	for (int turn = 0; turn < MAX_TURNS && !is_served(&rig); turn++) {
		sd_event_run(rig.app.loop, USEC_NEVER);
		check_received(&rig);
	}
	for (int turn = 0; turn < LAST_TURNS; turn++) {
		bool is_drawn = renderer_has_shown(rig.app.renderer, rig.app.scene->serial);

		sd_event_run(rig.app.loop, is_drawn ? 0 : USEC_NEVER);
	}
	check_received(&rig);
	stop(&rig);
}

static nlink_t count_threads(void)
{
	struct stat status = { 0 };

	fstatat(AT_FDCWD, "/proc/self/task", &status, 0);
	return status.st_nlink;
}

/* Pango's threads end in their own time, and LeakSanitizer takes a dying one's memory for lost. */
static void await_threads(void)
{
	static nlink_t lasting;
	usec_t deadline = clock_now() + USEC_PER_SEC;

	while (count_threads() > lasting && clock_now() < deadline)
		sched_yield();
	lasting = count_threads();
}

bool rig_try_map(const char *path, const void *bytes, size_t size, size_t variant)
{
	struct budget budget = { .limit = MEMORY_LIMIT };
	atomic_bool cancelled = false;
	struct error error = { 0 };
	struct site *site =
		site_load(&budget, &(struct map_request){ .path = path }, &cancelled, &error);
	bool has_loaded = site != NULL;

	if (has_loaded)
		run(site, bytes, size, variant);
	else
		assert(*error.message && g_utf8_validate(error.message, -1, NULL));
	assert(budget.used == 0);
	await_threads();
	return has_loaded;
}
