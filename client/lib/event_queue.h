/* A queue of events that the program has not read yet, with a descriptor that it can poll. */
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

/* Returns false and sets errno on failure. Call event_queue_finish() even then. */
bool event_queue_init(struct event_queue *queue);
void event_queue_finish(struct event_queue *queue);

/* Takes ownership. A full queue drops its oldest event, so the latest camera event is kept. */
void event_queue_push(struct event_queue *queue, json_t *event);

/* Returns the oldest event (the caller owns it) or NULL. "dropped" replaces discarded events. */
json_t *event_queue_pop(struct event_queue *queue);
