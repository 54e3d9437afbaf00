/* Creates the modules, and connects each one's callbacks to the others. */
#pragma once

#include "app/app.h"

/* The app comes with its loop, budget, output and `config.read`. Unwire it even if this fails. */
bool app_wire(struct app *app, const json_t *settings, const struct input_config *input,
	      struct error *error);
void app_unwire(struct app *app);

/* Passes what happens in a --window to the input. */
struct window_listener window_input_listener(struct app *app);
