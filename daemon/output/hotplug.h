/* Reports when cards, displays and framebuffers are plugged in or removed. */
#pragma once

#include <systemd/sd-event.h>

#include "protocol/error.h"

struct hotplug;

/* `changed` means only that something may be different. One call stands for a burst of events. */
struct hotplug *hotplug_create(sd_event *loop, void (*changed)(void *data), void *data,
			       struct error *error);
void hotplug_destroy(struct hotplug *hotplug);
