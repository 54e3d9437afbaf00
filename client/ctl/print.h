/* Prints and saves results. Control characters in a map's text are never printed raw. */
#pragma once

#include <jansson.h>

#include "protocol/error.h"

/* Prints the value as one line of JSON. */
void print_json(const json_t *value);
void print_json_lines(const json_t *list); /* a line for each member */

/* For people: a line for each member, with what is nested indented below it. */
void print_outline(const json_t *value);

/* "name = 1 2 3", from an array. */
void print_config_line(const char *name, const json_t *values);

/*
 * For read(1): a line of the members that `fields` names, as in "col,objects.0.name", between tabs.
 * `event`, unless it is NULL, is the value of the field "event".
 */
void print_fields(const char *fields, const json_t *value, const char *event);

#define SCREENSHOT_STDOUT "-"

/* Writes the result's `png` to the file, and replaces that member with the file's name. */
bool screenshot_save(json_t *result, json_t *file, struct error *error);
