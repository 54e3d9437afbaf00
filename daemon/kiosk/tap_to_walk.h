/* A tap on the map sends the steered marker there. */
#pragma once

#include "app/app.h"

/* It goes as near as it can. Only the last tap counts, and none that is on a panel. */
void walk_to_tap(struct app *app, struct screen_point point);
