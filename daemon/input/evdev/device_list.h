/* Which devices are open: those that --input asks for, as they come and go. */
#pragma once

#include "input/seat.h"

struct roster;

/* Fails if a named path is there but is no device that can be used. The paths must outlast it. */
struct roster *roster_create(sd_event *loop, struct seat *seat, const struct input_config *config,
			     struct error *error);
void roster_destroy(struct roster *roster);

/* The path by which the config names this node, which may be any link to it, or NULL. */
const char *roster_name_for(const struct input_config *config, const char *node);

/* While it is suspended, no device is open. */
void roster_suspend(struct roster *roster, bool suspended);

bool roster_device(const struct roster *roster, size_t index, struct input_device_info *info);
