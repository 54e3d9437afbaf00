/* The events that clients can subscribe to, but for those of idleness and loading. */
#pragma once

#include "app/app.h"

/* `event` is a tap or a long press. */
void emit_touch(struct app *app, enum event_id event, struct tap tap);
void emit_text(void *app, const struct item *keyboard);
void emit_key(void *app, const char *name, bool down);
void emit_scan(void *app, const char *text);
void emit_input_device(void *app, struct input_device_info info, bool added);

/* After a frame: `display` and `camera`, if they have changed. */
void emit_view_changes(struct app *app);

/* Has moving markers report only the events that somebody wants, since finding them takes time. */
void events_review_subscribers(struct app *app);
