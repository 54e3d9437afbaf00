/* A request as its handler sees it. Its parameters have passed the command table's checks. */
#pragma once

#include "base/clock.h"
#include "protocol/commands.h"
#include "protocol/wire.h"

struct call {
	struct app *app; /* what the handlers act on; this folder never looks inside it */
	struct session *session;
	json_t *id, *params;
	const struct command *command; /* NULL if there is none of its name */
	bool is_valid;

	json_t *result;
};

/* A parameter that was left out has its default; or is NULL, 0 or -1 if it has none or is null. */
bool call_has(const struct call *call, const char *name);
bool call_has_null(const struct call *call, const char *name);
bool call_bool(const struct call *call, const char *name);
double call_number(const struct call *call, const char *name);
const char *call_text(const struct call *call, const char *name);
int call_choice(const struct call *call, const char *name);
uint32_t call_color(const struct call *call, const char *name); /* 0xAARRGGBB, not premultiplied */
usec_t call_duration(const struct call *call, const char *name);

/*
 * Takes over the result. NULL, from a builder that had no memory, fails. The error then says that
 * only the reply is lost, since the command has run.
 */
bool call_reply(struct call *call, json_t *result, struct error *error);
