/* Reads the options, starts the daemon, and runs it until a signal or a key says stop. */
#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/log.h"
#include "doctor/check_map.h"
#include "doctor/doctor.h"
#include "kiosk/idle.h"
#include "kiosk/reload.h"
#include "kiosk/state.h"
#include "options/options.h"
#include "rpc/listener.h"
#include "wiring.h"

#define EXIT_USAGE 2

struct daemon {
	char **words;
	const struct options *options; /* those in force */
	struct budget budget;
	struct app app;
	struct listener *listener;
};

static void on_accepted(void *server, int fd)
{
	server_accept(server, fd);
}

static void on_first_map(void *data, const struct error *error)
{
	struct daemon *daemon = data;

	if (error) {
		log_line("%s", error->message);
		if (!daemon->options->input.kiosk) {
			sd_event_exit(daemon->app.loop, EXIT_FAILURE);
			return;
		}
		scene_set_notice(daemon->app.scene, error);
	}
	listener_start(daemon->listener, on_accepted, &daemon->app.server);
	idle_schedule(&daemon->app);
	log_line("listening on %s", listener_path(daemon->listener));
	sd_notify(false, "READY=1");
}

static void on_reloaded(void *data, const struct error *error)
{
	if (error)
		log_line("not reloaded: %s", error->message);
}

static void configure(struct daemon *daemon, void (*done)(void *data, const struct error *error))
{
	struct error error;

	if (!reload_start(&daemon->app, &(struct reload_listener){ .done = done, .data = daemon },
			  &error))
		done(daemon, &error);
}

/* A stored map takes the place of the config's, which is then never loaded. */
static void on_restored(void *data)
{
	struct daemon *daemon = data;

	if (!daemon->app.scene->map) {
		configure(daemon, on_first_map);
		return;
	}
	daemon->app.config.settings = json_incref(daemon->options->settings);
	daemon->app.config.names_map = daemon->options->map != NULL;
	on_first_map(daemon, NULL);
}

/* As it is under nohup. A signal that is blocked reaches the event loop all the same. */
static bool is_ignored(int number)
{
	struct sigaction action;

	return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

/* Without a config file, it is the terminal that has gone. */
static int on_hangup(sd_event_source *source, const struct signalfd_siginfo *info, void *data)
{
	struct daemon *daemon = data;

	if (daemon->options->config)
		configure(daemon, on_reloaded);
	else if (!is_ignored(SIGHUP))
		sd_event_exit(daemon->app.loop, EXIT_SUCCESS);
	return 0;
}

/* With no handler, sd-event exits with the source's data as its status: here 0. */
static bool create_loop(struct daemon *daemon, struct error *error)
{
	static const int stoppers[] = { SIGTERM, SIGINT, SIGQUIT };
	sd_event **loop = &daemon->app.loop;
	int status = sd_event_new(loop);
	sigset_t blocked;

	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	sigemptyset(&blocked);
	sigaddset(&blocked, SIGHUP);
	for (size_t i = 0; status >= 0 && i < LENGTH(stoppers); i++) {
		sigaddset(&blocked, stoppers[i]);
		sigprocmask(SIG_BLOCK, &blocked, NULL);
		status = sd_event_add_signal(*loop, NULL, stoppers[i], NULL, NULL);
	}
	if (status >= 0)
		status = sd_event_add_signal(*loop, NULL, SIGHUP, on_hangup, daemon);
	if (status >= 0)
		status = sd_event_set_watchdog(*loop, true);
	return status >= 0 ||
	       fail(error, ERROR_INTERNAL, "cannot make the event loop: %s", strerror(-status));
}

static struct output *create_output(struct app *app, const struct options *options,
				    struct error *error)
{
	const struct window_listener desktop = window_input_listener(app);

	if (options_want_window(options))
		return output_create_window(app->loop, &options->output, &desktop, error);
	if (options_are_headless(options))
		return output_create_headless(app->loop, &options->output, error);
	return output_create_display(app->loop, &options->output, error);
}

/* Clients see the map's path, and they do not share our working directory. */
static bool make_absolute(const char *name, char path[PATH_MAX], struct error *error)
{
	char directory[PATH_MAX] = "";
	bool joins = name[0] != '/' && getcwd(directory, sizeof(directory));

	return snprintf(path, PATH_MAX, "%s%s%s", directory, joins ? "/" : "", name) < PATH_MAX ||
	       fail(error, ERROR_UNREADABLE, "the map's path is too long: %.200s", name);
}

static bool read_configuration(void *data, struct configuration *configuration, struct error *error)
{
	const struct daemon *daemon = data;
	struct options fresh;
	bool ok = options_parse(&fresh, daemon->words, error) &&
		  (!fresh.map || make_absolute(fresh.map, configuration->map, error));

	if (ok) {
		configuration->settings = json_incref(fresh.settings);
		configuration->needs_restart = options_compare(daemon->options, &fresh);
		ok = configuration->needs_restart || fail_memory(error);
	}
	options_clear(&fresh);
	return ok;
}

/* The socket comes first: a second daemon must find out before it touches the display. */
static bool start(struct daemon *daemon, struct error *error)
{
	const struct options *options = daemon->options;
	struct app *app = &daemon->app;

	app->budget = &daemon->budget;
	app->config.read = read_configuration;
	app->config.data = daemon;
	if (!create_loop(daemon, error))
		return false;
	daemon->listener = listener_create(app->loop, options->socket, error);
	app->output = daemon->listener ? create_output(app, options, error) : NULL;
	if (!app->output || !app_wire(app, options->settings, &options->input, error))
		return false;
	if (options->state)
		return state_create(app, options->state, on_restored, daemon, error);
	configure(daemon, on_first_map);
	return true;
}

static void stop(struct daemon *daemon)
{
	app_unwire(&daemon->app);
	output_destroy(daemon->app.output);
	listener_destroy(daemon->listener);
	sd_event_unref(daemon->app.loop);
}

static int run(const struct options *options, char **words)
{
	struct daemon daemon = { .words = words,
				 .options = options,
				 .budget.limit = options->memory_limit };
	struct error error;
	int status = EXIT_FAILURE;

	/* Left to itself, malloc raises this after each large block, and then keeps them all. */
	mallopt(M_MMAP_THRESHOLD, 256 * 1024);
	/* One heap for the event loop and one for the rest, not one for each of Pango's threads. */
	mallopt(M_ARENA_MAX, 2);
	if (start(&daemon, &error))
		status = sd_event_loop(daemon.app.loop);
	else
		log_line("%s", error.message);
	if (status < 0)
		log_line("the event loop failed: %s", strerror(-status));
	stop(&daemon);
	return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void run_doctor(const struct options *options, const struct error *mistake)
{
	bool on_display = !options_want_window(options) && !options_are_headless(options);

	doctor_examine(&(struct doctor_config){
		.output = on_display ? &options->output : NULL,
		.input = &options->input,
		.socket = options->socket,
		.config = options->config,
		.mistake = mistake->code ? mistake : NULL,
		.map = options->map,
		.font = json_string_value(json_object_get(options->settings, "font")),
		.memory_limit = options->memory_limit,
		.needs_backlight = settings_backlight_user(options->settings) != NULL,
	});
}

/*
 * Two outlast a mistake in the config. The doctor reports it. A kiosk meets it again with the first
 * map, and shows it. `error` has no code if there was none.
 */
static bool read_options(struct options *options, char **words, struct error *error)
{
	if (options_parse(options, words, error)) {
		error->code = 0;
		return true;
	}
	options_clear(options);
	return options_parse_flags_alone(options, words, &(struct error){ 0 }) &&
	       (options->action == ACTION_DOCTOR ||
		(options->action == ACTION_RUN && options->input.kiosk));
}

int main(int argc, char **argv)
{
	char **words = argv + (argc > 0);
	struct options options;
	struct error error;
	int status = EXIT_SUCCESS;

	/* For matching names in any letter case, in every script. */
	setlocale(LC_CTYPE, "C.UTF-8");
	if (!read_options(&options, words, &error)) {
		log_line("%s", error.message);
		status = EXIT_USAGE;
	} else if (options.action == ACTION_HELP) {
		options_print_help();
	} else if (options.action == ACTION_VERSION) {
		puts("tilepand " TILEPAN_VERSION);
	} else if (options.action == ACTION_DOCTOR) {
		run_doctor(&options, &error);
	} else if (options.action == ACTION_CHECK) {
		status = check_map(options.map, options.memory_limit) ? EXIT_SUCCESS : EXIT_FAILURE;
	} else {
		if (error.code && options.state)
			log_line("%s", error.message);
		status = run(&options, words);
	}
	options_clear(&options);
	return status;
}
