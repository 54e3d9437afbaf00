#include "client/lib/event_queue.h"

#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "client/lib/connection.h"
#include "protocol/commands.h"
#include "protocol/wire.h"

bool event_queue_init(struct event_queue *queue)
{
	*queue = (struct event_queue){ .fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK) };
	return queue->fd >= 0;
}

static json_t *shift(struct event_queue *queue)
{
	json_t *event = queue->ring[queue->first];

	queue->first = (queue->first + 1) % EVENT_QUEUE_SIZE;
	queue->count--;
	return event;
}

void event_queue_finish(struct event_queue *queue)
{
	while (queue->count > 0)
		json_decref(shift(queue));
	if (queue->fd >= 0)
		close(queue->fd);
}

/* Counts the events that this one stands for. The daemon's "dropped" stands for many. */
static json_int_t events_in(const json_t *event)
{
	if (strcmp(message_event(event), event_names[EVENT_DROPPED]) != 0)
		return 1;
	return json_integer_value(json_object_get(json_object_get(event, "params"), "count"));
}

void event_queue_push(struct event_queue *queue, json_t *event)
{
	if (queue->count == 0)
		eventfd_write(queue->fd, 1);
	if (queue->count == EVENT_QUEUE_SIZE) {
		json_t *oldest = shift(queue);

		queue->dropped += events_in(oldest);
		json_decref(oldest);
	}
	queue->ring[(queue->first + queue->count++) % EVENT_QUEUE_SIZE] = event;
}

json_t *event_queue_pop(struct event_queue *queue)
{
	eventfd_t ignored;

	if (queue->dropped > 0) {
		json_t *notice = wire_event(event_names[EVENT_DROPPED],
					    json_pack("{sI}", "count", queue->dropped));

		if (notice) {
			queue->dropped = 0;
			return notice;
		}
	}
	if (queue->count == 0)
		return NULL;
	if (queue->count == 1)
		eventfd_read(queue->fd, &ignored);
	return shift(queue);
}
