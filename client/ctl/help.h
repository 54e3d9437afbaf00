/* Help, written from the tables of verbs and options. */
#pragma once

#include <stdio.h>

#include "client/ctl/verbs.h"

void help_overview(void);
void help_verb(const struct verb *verb);

/* The line that starts with "usage:". */
void help_usage(FILE *out, const struct verb *verb);
