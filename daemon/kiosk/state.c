#include "kiosk/state.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "base/timer.h"
#include "kiosk/dump.h"
#include "kiosk/replay.h"
#include "kiosk/state_file.h"

#define WRITE_PERIOD (5 * USEC_PER_SEC)
/* A script's changes come in bursts, and the first write waits for the rest. */
#define WRITE_DELAY (100 * USEC_PER_MSEC)
#define RETRY_PERIOD (60 * USEC_PER_SEC)

struct state {
	struct replay replay;
	struct app *app;
	const char *path;
	void (*restored)(void *data);
	void *data;

	/* The scene is a script's. If it is only the config's, or only partly restored, it is not.
	 */
	bool is_kept;
	bool is_failing; /* the log has said so */
	bool is_writing;
	usec_t written_at, due; /* the second is USEC_NEVER while nothing has changed */
	sd_event_source *timer;
	struct job_series series;
	uint64_t fingerprint; /* of what the file has; only one job at a time uses it */
};

struct dump_write {
	struct state_write write;
	struct request_writer writer;
	bool is_forgetting, is_written;
};

/* A script that repeats itself wears nothing. */
static bool save(struct state *state, struct request_writer *writer)
{
	if (!writer_finish(writer))
		return false;

	uint64_t print = state_file_fingerprint(&writer->text);

	if ((print != state->fingerprint || access(state->path, F_OK) < 0 ||
	     lines_size(&writer->text) == 0) &&
	    !state_file_write(state->path, &writer->text, &writer->error))
		return false;
	state->fingerprint = print;
	return true;
}

static void report(struct state *state, const struct error *error)
{
	if (error && !state->is_failing)
		log_line("the state is not saved: %s", error->message);
	else if (!error && state->is_failing)
		log_line("the state is saved again");
	state->is_failing = error != NULL;
}

/* A write that is under way sets the timer when it ends. */
static void schedule(struct state *state, usec_t time)
{
	state->due = MIN(state->due, time);
	if (!state->is_writing)
		timer_set(state->timer, state->due);
}

static void run_write(struct job *job)
{
	struct dump_write *own = (struct dump_write *)job;

	own->is_written = save(own->write.state, &own->writer);
}

static void end_write(struct job *job)
{
	struct dump_write *own = (struct dump_write *)job;
	struct state *state = own->write.state;
	const struct error *error = own->is_written ? NULL : &own->writer.error;

	if (!own->is_forgetting && !job->cancelled) {
		report(state, error);
		state->is_writing = false;
		schedule(state, error && state->is_kept ? clock_now() + RETRY_PERIOD : USEC_NEVER);
	}
	if (own->write.call)
		call_finish(own->write.call, error);
	writer_clear(&own->writer);
	free(own);
}

static struct dump_write *create_write(struct state *state, struct error *error)
{
	struct dump_write *own = calloc(1, sizeof(*own));

	if (!own)
		return no_memory(error);
	own->write = (struct state_write){
		{ run_write, end_write, JOB_FOR_REQUEST, .series = &state->series }, .state = state
	};
	writer_init(&own->writer, state->app->budget);
	return own;
}

static int on_due(sd_event_source *source, usec_t time, void *data)
{
	struct state *state = data;
	struct error error;
	struct dump_write *own = create_write(state, &error);

	state->written_at = clock_now();
	state->due = USEC_NEVER;
	if (!own) {
		report(state, &error);
		schedule(state, state->written_at + RETRY_PERIOD);
		return 0;
	}
	dump_scene(state->app, &own->writer);
	state->is_writing = true;
	jobs_submit(state->app->jobs, &own->write.job);
	return 0;
}

void state_changed(struct app *app)
{
	struct state *state = app->state;

	if (!state || state->replay.socket)
		return;

	usec_t time = MAX(clock_now() + WRITE_DELAY,
			  state->written_at ? state->written_at + WRITE_PERIOD : 0);

	state->is_kept = true;
	if (time < state->due)
		schedule(state, time);
}

void state_reloaded(struct app *app)
{
	if (app->state && app->state->is_kept)
		state_changed(app);
}

struct state_write *state_forget(struct state *state, struct call *call, struct error *error)
{
	struct dump_write *own = create_write(state, error);

	if (!own)
		return NULL;
	own->is_forgetting = true;
	own->write.call = call;
	state->is_kept = false;
	state->due = USEC_NEVER;
	timer_set(state->timer, USEC_NEVER);
	jobs_submit(state->app->jobs, &own->write.job);
	return &own->write;
}

/* What is missing may come back, but by then a script's change may have replaced the file. */
static void keep_unrestored(const char *path)
{
	char copy[PATH_MAX + sizeof(".unrestored")];

	snprintf(copy, sizeof(copy), "%s.unrestored", path);
	unlink(copy);
	if (link(path, copy) == 0)
		log_line("all of the state is kept as %s", copy);
}

static void on_replayed(struct replay *replay)
{
	struct state *state = (struct state *)replay;

	state->is_kept = replay->failed == 0;
	if (replay->failed > 0)
		keep_unrestored(state->path);
	if (state->app->scene->map)
		log_line("restored %s, over the config; `tilepanctl forget` empties it",
			 state->path);
	state->restored(state->data);
}

static void set_aside(const char *path, const struct error *error)
{
	char aside[PATH_MAX + sizeof(".damaged")];

	snprintf(aside, sizeof(aside), "%s.damaged", path);
	if (rename(path, aside) == 0)
		log_line("%s: %s, so it is set aside as %s", path, error->message, aside);
	else
		log_line("%s: %s, and it cannot be set aside: %s", path, error->message,
			 strerror(errno));
}

/* False if there is nothing to wait for. */
static bool start_restoring(struct state *state)
{
	struct replay *replay = &state->replay;
	struct error error;

	if (state_file_read(state->path, state->app->budget, &replay->requests, &error) &&
	    (lines_size(&replay->requests) == 0 || replay_start(replay, state->app, &error))) {
		state->fingerprint = state_file_fingerprint(&replay->requests);
		return replay->socket != NULL;
	}
	if (error.code == ERROR_INVALID)
		set_aside(state->path, &error);
	else
		log_line("the state is not restored: %s", error.message);
	replay_clear(replay);
	return false;
}

/* Renaming would otherwise replace a device, such as /dev/null. */
static bool check_path(const char *path, struct error *error)
{
	struct stat status;

	return stat(path, &status) < 0 || S_ISREG(status.st_mode) ||
	       fail(error, ERROR_UNREADABLE, "--state: %.600s is not a regular file", path);
}

bool state_create(struct app *app, const char *path, void (*restored)(void *data), void *data,
		  struct error *error)
{
	if (!check_path(path, error))
		return false;

	struct state *state = app->state = calloc(1, sizeof(*state));

	if (!state)
		return fail_memory(error);
	*state = (struct state){
		{ path, .done = on_replayed }, app, path, restored, data, .due = USEC_NEVER
	};
	state->timer = timer_add(app->loop, on_due, state, error);
	if (state->timer && !start_restoring(state))
		restored(data);
	return state->timer != NULL;
}

void state_destroy(struct state *state)
{
	struct request_writer writer;

	if (!state)
		return;
	if (state->is_kept) {
		writer_init(&writer, state->app->budget);
		dump_scene(state->app, &writer);
		report(state, save(state, &writer) ? NULL : &writer.error);
		writer_clear(&writer);
	}
	replay_clear(&state->replay);
	sd_event_source_disable_unref(state->timer);
	free(state);
}
