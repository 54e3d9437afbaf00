/* Finds what an author has got wrong for routes. */
#pragma once

#include "map/site.h"

/*
 * Reports the rooms that cannot be reached from the others, the portals that lead nowhere, and the
 * doors that have no room. Each sentence starts with the file and, if there is one, the line.
 */
bool site_check(struct site *site, void (*report)(void *data, const char *sentence), void *data,
		struct error *error);
