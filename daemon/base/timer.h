/* One-shot timers on the event loop, to the microsecond rather than sd-event's quarter second. */
#pragma once

#include <systemd/sd-event.h>

#include "base/clock.h"
#include "protocol/error.h"

/* The new timer is off. Release it with sd_event_source_disable_unref(). */
sd_event_source *timer_add(sd_event *loop, sd_event_time_handler_t handler, void *data,
			   struct error *error);

/* The timer fires once at that time, or at once if the time is past. USEC_NEVER turns it off. */
void timer_set(sd_event_source *timer, usec_t time);

/* Adds a deferred call. It runs on the loop's next turn after each SD_EVENT_ONESHOT. */
sd_event_source *defer_add(sd_event *loop, sd_event_handler_t handler, void *data,
			   struct error *error);
