/* Events that have arrived and were not asked for yet, with a descriptor that tells of them. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#define BACKLOG_SIZE 1024

struct backlog {
	int fd; /* readable while there are any */
	json_t *ring[BACKLOG_SIZE];
	unsigned first, count;
	json_int_t dropped;
};

/* False with errno. Finish it even then. */
bool backlog_init(struct backlog *backlog);
void backlog_finish(struct backlog *backlog);

/* Takes over the event. When full, the oldest one goes, so the camera's last word is kept. */
void backlog_push(struct backlog *backlog, json_t *event);

/* The oldest event, for the caller to own, or NULL. A "dropped" event stands for those that went.
 */
json_t *backlog_pop(struct backlog *backlog);
