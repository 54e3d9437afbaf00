/* What happens when nobody is there, and when somebody comes: events, the way home, blanking. */
#pragma once

#include <jansson.h>
#include <systemd/sd-event.h>

#include "protocol/error.h"

struct control;

/* Each stage comes once, and not again before there has been input. */
struct idle {
	sd_event_source *timer;
	bool announced, blanked;
};

bool idle_init(struct control *control, struct error *error);
void idle_clear(struct control *control);

/* Sets the alarm for the next stage, if there is one. Call it when the settings have changed. */
void idle_schedule(struct control *control);

/* Fails if these changes of settings name a home that the map does not have. */
bool idle_check_home(const struct control *control, const json_t *changes, struct error *error);
