/* `status` and `stats`. */
#include <string.h>

#include "app/to_json.h"
#include "commands/handlers.h"

bool handle_status(struct call *call, struct error *error)
{
	return call_reply(call, describe_status(call->app), error);
}

bool handle_stats(struct call *call, struct error *error)
{
	struct stats *stats = renderer_stats(call->app->renderer);

	if (!call_reply(call, describe_stats(call->app), error))
		return false;
	if (call_bool(call, "reset"))
		memset(stats, 0, sizeof(*stats));
	return true;
}
