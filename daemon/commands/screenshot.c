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
	struct size screen;
	char *base64;
	struct error error;
};

static void encode(struct job *job)
{
	struct screenshot *shot = (struct screenshot *)job;
	size_t size;
	/* A copy that failed has left the frame empty, and the error set. */
	uint8_t *png = shot->frame.pixels
			       ? png_encode(&shot->frame, shot->rotation, &size, &shot->error)
			       : NULL;

	shot->screen = size_rotated(shot->frame.size, shot->rotation);
	surface_free(&shot->frame);
	if (png && !(shot->base64 = base64_encode(png, size)))
		(void)fail_memory(&shot->error);
	free(png);
}

/* As text, since megabytes would take jansson long. */
static bool reply(struct screenshot *shot)
{
	char head[64];

	snprintf(head, sizeof(head), "{\"width\":%d,\"height\":%d,\"png\":\"", shot->screen.width,
		 shot->screen.height);
	return shot->base64 && call_reply_text(shot->call, head, &shot->error) &&
	       call_reply_text(shot->call, shot->base64, &shot->error) &&
	       call_reply_text(shot->call, "\"}", &shot->error);
}

static void destroy(struct screenshot *shot)
{
	TAILQ_REMOVE(&shot->app->screenshots, shot, link);
	surface_free(&shot->frame);
	free(shot->base64);
	free(shot);
}

static void on_encoded(struct job *job)
{
	struct screenshot *shot = (struct screenshot *)job;
	struct app *app = shot->app;

	if (!job->cancelled)
		call_finish(shot->call, reply(shot) ? NULL : &shot->error);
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
	scene_settle_labels(call->app->scene);
	shot->serial = call->app->scene->serial;
	TAILQ_INSERT_TAIL(&call->app->screenshots, shot, link);
	session_wait(call->session, shot, abandon);
	screenshots_check(call->app);
	return true;
}
