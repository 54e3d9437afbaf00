/* --state: keeps a dump of the scene in a file, and restores it at the start. */
#pragma once

#include "app/app.h"

/* `restored` is called once that has ended, however it went; at once if there is nothing to do. */
bool state_create(struct app *app, const char *path, void (*restored)(void *data), void *data,
		  struct error *error);
/* It saves the scene a last time. Call it after the jobs have ended. Takes NULL. */
void state_destroy(struct state *state);

/* A script has changed something that a dump holds. Both do nothing without --state. */
void state_changed(struct app *app);
/* That counts only if there is something stored, which it would otherwise be undone by. */
void state_reloaded(struct app *app);

struct state_write {
	struct job job;
	struct state *state;
	struct call *call; /* that waits for it, or NULL */
};

/* Empties the file, and finishes the call. Clear the result's `call` to stop waiting. */
struct state_write *state_forget(struct state *state, struct call *call, struct error *error);
