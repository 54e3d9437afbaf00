/* The daemon has a working directory of its own, so clients send it absolute paths. */
#pragma once

#include <jansson.h>

#include "protocol/error.h"

/* Rewrites the relative paths among a command's parameters. Anything else is left as it is. */
bool paths_make_absolute(const char *method, json_t *params, struct error *error);
