/* A line of text as words, quoted as in a shell, but with nothing expanded. */
#pragma once

#include "protocol/error.h"

/* Overwrites the line with its words, and returns a new array of them that ends with NULL. */
char **split_line(char *line, struct error *error);
