#include "base/timer.h"

#include <string.h>

sd_event_source *timer_add(sd_event *loop, sd_event_time_handler_t handler, void *data,
			   struct error *error)
{
	sd_event_source *timer = NULL;
	int status = sd_event_add_time(loop, &timer, CLOCK_MONOTONIC, USEC_NEVER, 1, handler, data);

	if (status < 0) {
		error_set(error, ERROR_INTERNAL, "cannot make a timer: %s", strerror(-status));
		return NULL;
	}
	timer_set(timer, USEC_NEVER);
	return timer;
}

void timer_set(sd_event_source *timer, usec_t time)
{
	sd_event_source_set_time(timer, time);
	sd_event_source_set_enabled(timer, time == USEC_NEVER ? SD_EVENT_OFF : SD_EVENT_ONESHOT);
}

sd_event_source *defer_add(sd_event *loop, sd_event_handler_t handler, void *data,
			   struct error *error)
{
	sd_event_source *defer = NULL;

	if (sd_event_add_defer(loop, &defer, handler, data) < 0)
		return no_memory(error);
	sd_event_source_set_enabled(defer, SD_EVENT_OFF);
	return defer;
}
