/* Results on standard output. Text from maps never gets there as a control character. */
#pragma once

#include <jansson.h>

/* One line. */
void print_json(const json_t *value);

/* For people: a line for each member, with what is nested indented below it. */
void print_outline(const json_t *value);
