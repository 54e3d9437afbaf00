/* Joins a window to the input, which know nothing of each other. */
#pragma once

#include "rpc/server.h"

/* The rooms must be complete before their loop runs. Closing the window ends the loop with 0. */
struct window_listener window_input_listener(struct rooms *rooms);
