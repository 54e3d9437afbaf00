/*
 * Jansson 2.14 overlooks some failures of malloc() while it reads or writes text: it drops
 * characters, aborts, or reads past a buffer. These calls leave it at the first failure instead.
 */
#pragma once

#include <jansson.h>

#include "protocol/error.h"

/* It takes over jansson's allocator, so it is for a program to call, never for the library. */
void json_guard_install(void);

/*
 * Runs `work`, which returns what it has made or NULL. Without memory it is cut short, all that it
 * took from jansson is freed, and the result is false. So it may change no value from before. It
 * does not nest.
 */
bool json_guard(void *(*work)(void *data), void *data, void **result);

/* json_loadb() and json_dumps(). They return NULL, and the first fills in the error. */
json_t *json_guard_load(const char *text, size_t length, size_t flags, struct error *error);
char *json_guard_dump(const json_t *value, size_t flags);

/* json_copy() of an object, which gives NULL where that would leave a member out. */
json_t *json_guard_copy(json_t *object);
