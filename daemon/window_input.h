/* Joins a window to the input, which know nothing of each other. */
#pragma once

#include "app/app.h"

/* The app must be wired before its loop runs. Closing the window ends the loop with 0. */
struct window_listener window_input_listener(struct app *app);
