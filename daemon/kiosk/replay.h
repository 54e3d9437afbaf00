/* Runs stored requests as a client would, through a connection of its own. */
#pragma once

#include "app/app.h"

struct replay {
	const char *path; /* for the log */
	struct lines requests;
	/* It ends early if the first, which the others build on, fails. */
	void (*done)(struct replay *replay);
	size_t sent, answered, failed;

	sd_event_source *socket; /* NULL unless it runs */
	struct lines in, out;
};

/* It has its first three members, and at least one request. Clear it whatever the result. */
bool replay_start(struct replay *replay, struct app *app, struct error *error);
void replay_clear(struct replay *replay);
