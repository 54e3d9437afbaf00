/* `screenshot`. Shots are taken one at a time, so however many clients ask, there is one copy. */
#include <stdio.h>
#include <stdlib.h>

#include "commands/table.h"
#include "gfx/png_encode.h"
#include "protocol/base64.h"

struct shot {
	struct job job;
	TAILQ_ENTRY(shot) link;
	struct control *control;
	struct call *call; /* NULL once the client has gone */
	uint64_t serial;   /* of the scene that it must show */
	bool encoding;

	struct surface frame;
	enum rotation rotation;
	char *result; /* JSON text, since megabytes would take jansson long on the event loop */
	struct error error;
};

static void encode(struct job *job, const atomic_bool *cancelled)
{
	struct shot *shot = (struct shot *)job;
	struct size screen = size_rotated(shot->frame.size, shot->rotation);
	size_t size;
	uint8_t *png = png_encode(&shot->frame, shot->rotation, &size, &shot->error);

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

static void destroy(struct job *job)
{
	struct shot *shot = (struct shot *)job;

	surface_free(&shot->frame);
	free(shot->result);
	free(shot);
}

static void answer(struct shot *shot)
{
	TAILQ_REMOVE(&shot->control->shots, shot, link);
	if (!shot->call)
		return;
	shot->call->result_text = shot->result;
	call_finish(shot->call, shot->result ? NULL : &shot->error);
	shot->result = NULL;
}

static void on_encoded(struct job *job)
{
	struct shot *shot = (struct shot *)job;

	answer(shot);
	shots_check(shot->control);
}

static void abandon(void *data)
{
	struct shot *shot = data;

	shot->call = NULL;
	if (!shot->encoding) {
		answer(shot);
		destroy(&shot->job);
	}
}

/* A copy that fails leaves the frame empty, and the worker finds nothing to do. */
static void encode_if_taken(struct job *job, const atomic_bool *cancelled)
{
	if (((struct shot *)job)->frame.pixels)
		encode(job, cancelled);
}

void shots_check(struct control *control)
{
	struct shot *shot = TAILQ_FIRST(&control->shots);

	if (!shot || shot->encoding || !renderer_has_shown(control->rooms.renderer, shot->serial))
		return;
	renderer_capture(control->rooms.renderer, &shot->frame, &shot->error);
	shot->rotation = control->rooms.output->rotation;
	shot->encoding = true;
	worker_submit(control->encoder, &shot->job);
}

bool handle_screenshot(struct call *call, struct error *error)
{
	struct shot *shot = calloc(1, sizeof(*shot));

	if (!shot)
		return fail_memory(error);
	shot->job =
		(struct job){ .run = encode_if_taken, .finish = on_encoded, .destroy = destroy };
	shot->control = call->control;
	shot->call = call;
	shot->serial = call->scene->serial;
	TAILQ_INSERT_TAIL(&call->control->shots, shot, link);
	call_wait(call, shot, abandon);
	shots_check(call->control);
	return true;
}
