#include "client/lib/event_queue.h"

#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "client/lib/connection.h"
#include "protocol/commands.h"
#include "protocol/wire.h"

bool backlog_init(struct backlog *backlog)
{
	*backlog = (struct backlog){ .fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK) };
	return backlog->fd >= 0;
}

static json_t *shift(struct backlog *backlog)
{
	json_t *event = backlog->ring[backlog->first];

	backlog->first = (backlog->first + 1) % BACKLOG_SIZE;
	backlog->count--;
	return event;
}

void backlog_finish(struct backlog *backlog)
{
	while (backlog->count > 0)
		json_decref(shift(backlog));
	if (backlog->fd >= 0)
		close(backlog->fd);
}

/* The daemon's own "dropped" stands for many. */
static json_int_t events_in(const json_t *event)
{
	if (strcmp(message_event(event), event_names[EVENT_DROPPED]) != 0)
		return 1;
	return json_integer_value(json_object_get(json_object_get(event, "params"), "count"));
}

void backlog_push(struct backlog *backlog, json_t *event)
{
	if (backlog->count == 0)
		eventfd_write(backlog->fd, 1);
	if (backlog->count == BACKLOG_SIZE) {
		json_t *oldest = shift(backlog);

		backlog->dropped += events_in(oldest);
		json_decref(oldest);
	}
	backlog->ring[(backlog->first + backlog->count++) % BACKLOG_SIZE] = event;
}

json_t *backlog_pop(struct backlog *backlog)
{
	eventfd_t ignored;

	if (backlog->dropped > 0) {
		json_t *notice = wire_event(event_names[EVENT_DROPPED],
					    json_pack("{sI}", "count", backlog->dropped));

		if (notice) {
			backlog->dropped = 0;
			return notice;
		}
	}
	if (backlog->count == 0)
		return NULL;
	if (backlog->count == 1)
		eventfd_read(backlog->fd, &ignored);
	return shift(backlog);
}
