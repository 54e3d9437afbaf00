/* Finds evdev nodes, now and as they are plugged in, whether or not udevd is running. */
#pragma once

#include <systemd/sd-event.h>

#include "protocol/error.h"

struct discovery;

#define IGNORE_PROPERTY "LIBINPUT_IGNORE_DEVICE"

/*
 * The same node may be announced again, for instance when its permissions have changed. It
 * `is_ignored` if udev gives it IGNORE_PROPERTY with any value but 0.
 */
typedef void discovery_handler(void *data, const char *node, bool is_ignored);

struct discovery_listener {
	discovery_handler *found;
	void (*missed)(void *data); /* messages were lost: scan */
	void *data;
};

struct discovery *discovery_create(sd_event *loop, struct discovery_listener listener,
				   struct error *error);
void discovery_destroy(struct discovery *discovery);

/* Announces every node that is there now. */
bool discovery_scan(discovery_handler *found, void *data, struct error *error);
