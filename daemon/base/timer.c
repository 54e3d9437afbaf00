#include "base/timer.h"

#include <string.h>

sd_event_source *alarm_create(sd_event *loop, sd_event_time_handler_t handler, void *data,
			      struct error *error)
{
	sd_event_source *alarm = NULL;
	int status = sd_event_add_time(loop, &alarm, CLOCK_MONOTONIC, USEC_NEVER, 1, handler, data);

	if (status < 0) {
		error_set(error, ERROR_INTERNAL, "cannot make a timer: %s", strerror(-status));
		return NULL;
	}
	alarm_set(alarm, USEC_NEVER);
	return alarm;
}

void alarm_set(sd_event_source *alarm, usec_t time)
{
	sd_event_source_set_time(alarm, time);
	sd_event_source_set_enabled(alarm, time == USEC_NEVER ? SD_EVENT_OFF : SD_EVENT_ONESHOT);
}

sd_event_source *errand_create(sd_event *loop, sd_event_handler_t handler, void *data,
			       struct error *error)
{
	sd_event_source *errand = NULL;

	if (sd_event_add_defer(loop, &errand, handler, data) < 0)
		return no_memory(error);
	sd_event_source_set_enabled(errand, SD_EVENT_OFF);
	return errand;
}
