/* What happens when nobody is there, and when somebody comes: events, the way home, darkness. */
#pragma once

#include "app/app.h"

bool idle_init(struct app *app, struct error *error);
void idle_clear(struct app *app);

/* Sets the backlight, and the timer for the next stage. Call it when the settings have changed. */
void idle_schedule(struct app *app);

/* There was input, which ends idleness. Returns whether it woke the display. */
bool idle_end(struct app *app, bool wakes);

/* Glides to the `home` setting, or without one to the middle of the map. */
void go_home(struct app *app);

/* Fails if these changes of settings name a home that the map does not have. */
bool check_home(const struct app *app, const json_t *changes, struct error *error);

/* The same if they need a backlight, and there is none. */
bool check_backlight(const struct app *app, const json_t *changes, struct error *error);
