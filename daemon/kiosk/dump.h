/* The requests that rebuild what scripts have set up. If there is a map, the first one loads it. */
#pragma once

#include "app/app.h"
#include "kiosk/request_writer.h"

/* Only the writer's first pass. */
void dump_scene(const struct app *app, struct request_writer *writer);
