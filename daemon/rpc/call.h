/* A request as its handler sees it. Its parameters have passed the command table's checks. */
#pragma once

#include "protocol/wire.h"
#include "rpc/server_private.h"

struct call {
	struct session *session;
	struct control *control;
	struct scene *scene;

	json_t *id;
	const struct command *command;
	json_t *params;
	json_t *result;
	char *result_text; /* instead, for one so large that it was written as JSON at once */

	/* Slow work under way, and how to tell it that the call is no more. */
	void *waiting;
	void (*abandon)(void *waiting);
	/* For slow work on the event loop itself: does a slice of it, in each of the client's
	 * turns. */
	void (*proceed)(void *waiting);

	/* What was prepared for the message's one load: the map, or why there is none. */
	struct map *map;
	struct error load_error;
};

/* A parameter that was left out has its default; or is NULL, 0 or -1 if it has none. */
bool call_has(const struct call *call, const char *name);
bool call_has_null(const struct call *call, const char *name);
bool call_bool(const struct call *call, const char *name);
double call_number(const struct call *call, const char *name);
const char *call_text(const struct call *call, const char *name);
int call_choice(const struct call *call, const char *name);
uint32_t call_color(const struct call *call, const char *name); /* 0xAARRGGBB, not premultiplied */
usec_t call_duration(const struct call *call, const char *name);

/* Takes over the result. NULL, from a builder that had no memory, fails. */
bool call_reply(struct call *call, json_t *result, struct error *error);

/* The same before a change of map, after which nothing may fail: the reply gets its room now. */
bool call_reply_ahead(struct call *call, json_t *result, struct error *error);

/* Holds up the client's later requests until call_resume(), or `abandon` if the client goes. */
void call_wait(struct call *call, void *waiting, void (*abandon)(void *waiting));
void call_resume(struct call *call);

/* Resumes, and answers with the error, or if that is NULL with the result. */
void call_finish(struct call *call, const struct error *error);

void call_clear(struct call *call);
