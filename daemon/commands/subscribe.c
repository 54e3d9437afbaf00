/* `subscribe`. */
#include "app/events.h"
#include "base/json_build.h"
#include "commands/handlers.h"

bool handle_subscribe(struct call *call, struct error *error)
{
	const json_t *chosen = json_object_get(call->params, "events");
	unsigned events = chosen ? 0 : (1U << EVENT_COUNT) - 1;
	json_t *names = json_array();

	for (size_t i = 0; i < json_array_size(chosen); i++)
		events |= 1U << param_choice(call->command->params,
					     json_string_value(json_array_get(chosen, i)));
	for (int i = 0; i < EVENT_COUNT; i++) {
		if (events & 1U << i)
			list_append(&names, json_string(event_names[i]));
	}
	call->session->events = events;
	events_review_subscribers(call->app);
	return call_reply(call, json_pack("{so}", "events", names), error);
}
