/* `screenshot`. They are taken one at a time, so however many clients ask, there is one copy. */
#include <stdio.h>
#include <stdlib.h>

#include "commands/handlers.h"
#include "gfx/png_encode.h"
#include "protocol/base64.h"

struct screenshot {
	struct job job;
	TAILQ_ENTRY(screenshot) link;
	struct app *app;
	struct call *call;
	uint64_t serial; /* of the scene that it must show */
	bool is_submitted;
	struct surface frame;
	enum rotation rotation;
	char *result; /* JSON text, since megabytes would take jansson long on the event loop */
	struct error error;
};

static void encode(struct job *job)
{
	struct screenshot *shot = (struct screenshot *)job;
	struct size screen = size_rotated(shot->frame.size, shot->rotation);
	size_t size;
	/* A copy that failed has left the frame empty, and the error set. */
	uint8_t *png = shot->frame.pixels
			       ? png_encode(&shot->frame, shot->rotation, &size, &shot->error)
			       : NULL;

	surface_free(&shot->frame);
	if (!png)
		return;

	char *text = base64_encode(png, size);

	free(png);
	if (!text || asprintf(&shot->result, "{\"width\":%d,\"height\":%d,\"png\":\"%s\"}",
			      screen.width, screen.height, text) < 0)
		shot->result = no_memory(&shot->error);
	free(text);
}

static void destroy(struct screenshot *shot)
{
	TAILQ_REMOVE(&shot->app->screenshots, shot, link);
	surface_free(&shot->frame);
	free(shot->result);
	free(shot);
}

static void on_encoded(struct job *job)
{
	struct screenshot *shot = (struct screenshot *)job;
	struct app *app = shot->app;

	if (!job->cancelled) {
		shot->call->result_text = shot->result;
		call_finish(shot->call, shot->result ? NULL : &shot->error);
		shot->result = NULL;
	}
	destroy(shot);
	screenshots_check(app);
}

static void abandon(void *data)
{
	struct screenshot *shot = data;

	if (shot->is_submitted)
		job_cancel(shot);
	else
		destroy(shot);
}

void screenshots_check(struct app *app)
{
	struct screenshot *shot = TAILQ_FIRST(&app->screenshots);

	if (!shot || shot->is_submitted || !renderer_has_shown(app->renderer, shot->serial))
		return;
	renderer_capture(app->renderer, &shot->frame, &shot->error);
	shot->rotation = app->output->rotation;
	shot->is_submitted = true;
	jobs_submit(app->jobs, &shot->job);
}

bool handle_screenshot(struct call *call, struct error *error)
{
	struct screenshot *shot = calloc(1, sizeof(*shot));

	if (!shot)
		return fail_memory(error);
	shot->job = (struct job){ encode, on_encoded, .priority = JOB_FOR_REQUEST };
	shot->app = call->app;
	shot->call = call;
	shot->serial = call->app->scene->serial;
	TAILQ_INSERT_TAIL(&call->app->screenshots, shot, link);
	session_wait(call->session, shot, abandon);
	screenshots_check(call->app);
	return true;
}
