/* The listening socket: systemd's, or one of our own. */
#pragma once

#include <systemd/sd-event.h>

#include "protocol/error.h"

struct listener;

/* `path` may be NULL. From now on clients can connect, and wait to be accepted. */
struct listener *listener_create(sd_event *loop, const char *path, struct error *error);
void listener_destroy(struct listener *listener);

/* Starts accepting. The callback owns each descriptor, which does not block. */
void listener_start(struct listener *listener, void (*accepted)(void *data, int fd), void *data);

const char *listener_path(const struct listener *listener);
