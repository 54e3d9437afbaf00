/* Takes the place of window/ in a build without SDL2. */
#include "output/output.h"

struct output *output_create_window(sd_event *loop, const struct output_config *config,
				    const struct window_listener *listener, struct error *error)
{
	error_set(error, ERROR_INVALID,
		  "--window: this tilepand was built without SDL2; install libsdl2-dev, and build "
		  "it again");
	return NULL;
}
