/* Help and completion, written from the tables of verbs and options. */
#pragma once

#include <stdio.h>

#include "client/ctl/verbs.h"

void help_overview(void);
void help_verb(const struct verb *verb);

/* The line that starts with "usage:". */
void help_usage(FILE *out, const struct verb *verb);

/*
 * `words` are those after "tilepanctl", up to the cursor: at least one, and then NULL. Prints what
 * may stand for the last (for its part after '=', if it has one), a line each, or else "<files>".
 */
void complete_last_word(char **words);
