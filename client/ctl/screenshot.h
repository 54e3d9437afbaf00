/* The daemon writes no files, so the client saves its pictures. */
#pragma once

#include <jansson.h>

#include "protocol/error.h"

#define SCREENSHOT_STDOUT "-"

/* Writes the result's `png` to the file, and replaces that member with the file's name. */
bool screenshot_save(json_t *result, json_t *file, struct error *error);
