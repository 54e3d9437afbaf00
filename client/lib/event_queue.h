/* Events that have arrived and were not asked for yet, with a descriptor that tells of them. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#define EVENT_QUEUE_SIZE 1024

struct event_queue {
	int fd; /* readable while there are any */
	json_t *ring[EVENT_QUEUE_SIZE];
	unsigned first, count;
	json_int_t dropped;
};

/* False with errno. Finish it even then. */
bool event_queue_init(struct event_queue *queue);
void event_queue_finish(struct event_queue *queue);

/* Takes over the event. When full, the oldest one goes, so the camera's last word is kept. */
void event_queue_push(struct event_queue *queue, json_t *event);

/* The oldest event, for the caller to own, or NULL. A "dropped" event stands for those that went.
 */
json_t *event_queue_pop(struct event_queue *queue);
