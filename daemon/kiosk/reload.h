/* The map and the settings that the daemon was given: at the start, and again on `reload`. */
#pragma once

#include <limits.h>

#include "app/app.h"

/* What the daemon itself is told, by its command line and its config file. */
struct configuration {
	char map[PATH_MAX];    /* empty if none is named */
	json_t *settings;      /* an object that params_check() has passed */
	json_t *needs_restart; /* the names of the options that differ from those in force */
};

/* Who waits for a reload. */
struct reload_listener {
	/* Once the map is made, but before any change, which it may prevent. May be NULL. */
	bool (*applying)(void *data, const struct map *map, json_t *needs_restart,
			 struct error *error);
	/* It gets NULL, or why it failed. May be NULL. */
	void (*done)(void *data, const struct error *error);
	void *data;
};

/* Returns its copy of the listener. Clear that to stop waiting; the reload still goes on. */
struct reload_listener *reload_start(struct app *app, const struct reload_listener *listener,
				     struct error *error);
