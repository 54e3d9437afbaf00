#include "display.h"

#include <string.h>

#include "driver.h"

/* A driver may refuse a window only once it has moved. */
static json_t *status_after_scroll(struct remote *remote)
{
	struct error error;
	bool ok =
		remote_queue(remote, "scroll", json_pack("{s:i, s:i}", "dx", 8, "dy", 4), &error) &&
		remote_queue(remote, "wait", NULL, &error);

	return ok ? remote_call(remote, "status", NULL, &error) : NULL;
}

static bool shows(const struct site *site, const char *present, struct mode *mode)
{
	struct setup setup = { .present = present, .on_display = true };
	struct error error;
	struct remote *remote = driver_launch(site, &setup, *mode, NULL, &error);
	json_t *status = remote ? status_after_scroll(remote) : NULL;
	const char *format = NULL, *used = NULL;
	int connected = 0;
	bool ok = json_unpack(status, "{s:{s:i, s:i, s:s, s:s, s:b}}", "screen", "width",
			      &mode->size.width, "height", &mode->size.height, "format", &format,
			      "present", &used, "connected", &connected) == 0 &&
		  connected && strcmp(used, present) == 0;

	if (ok)
		mode->rgb565 = strcmp(format, "rgb565") == 0;
	json_decref(status);
	remote_destroy(remote);
	return ok;
}

struct display display_probe(const struct site *site)
{
	struct display display = { 0 };
	struct mode panned = { 0 };

	display.found = shows(site, "copy", &display.mode);
	display.pans = display.found && shows(site, "pan", &panned);
	return display;
}
