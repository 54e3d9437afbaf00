/*
 * Jansson 2.14 overlooks some failures of malloc() while it reads or writes text: it drops
 * characters, aborts, or reads past a buffer. These calls leave it at the first failure instead.
 */
#pragma once

#include <jansson.h>

#include "protocol/error.h"

/* Replaces jansson's allocator. Only a program may call it, never the library. */
void json_guard_install(void);

/*
 * Runs `work`, which returns what it has made or NULL. If memory runs out, `work` is cut short, all
 * that it allocated through jansson is freed, and the result is false. So `work` must not change
 * any value that existed before. Calls must not be nested.
 */
bool json_guard(void *(*work)(void *data), void *data, void **result);

/* json_loadb() and json_dumps(). They return NULL, and the first fills in the error. */
json_t *json_guard_load(const char *text, size_t length, size_t flags, struct error *error);
char *json_guard_dump(const json_t *value, size_t flags);

/* The most memory that parsing this text needs. It can be 100 times the length. */
size_t json_guard_tree_size(const char *text, size_t length);

/* Like json_copy() of an object, but returns NULL where json_copy() would lose a member. */
json_t *json_guard_copy(json_t *object);
