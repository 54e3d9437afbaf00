/* Parses rows of gids, in the forms that people type and paste. */
#pragma once

#include "protocol/params.h"

/*
 * The rows in a word, as a new array: "1,2", several of those on lines of their own, or JSON such
 * as "[1,2]" and "[[1,2],[3,4]]".
 */
json_t *parse_gids(const struct param *param, const char *word, struct error *error);
