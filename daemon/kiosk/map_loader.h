/* Making maps in jobs, one at a time and in the order asked, and putting them on the screen. */
#pragma once

#include "app/app.h"

struct map_load {
	struct job job;
	struct app *app;
	struct map_request request; /* with no path, the demo */
	bool is_done, is_released;
	struct site *site; /* once it is done; or NULL, and the error says why */
	struct error error;
	char path[];
};

/* Copies the request. Watch the jobs to learn when it is done. */
struct map_load *map_load_start(struct app *app, const struct map_request *request,
				struct error *error);
/* Cancels it if need be. Takes NULL. */
void map_load_release(struct map_load *load);

/* Hands its site to the scene, and tells the subscribers. */
void map_load_show(struct map_load *load, bool keep_camera, bool keep_items);
