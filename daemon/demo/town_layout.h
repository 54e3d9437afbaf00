/* What is where on the island, in cells east and south of the fountain, whatever the layout. */
#pragma once

#include "demo/ground.h"

/* Beyond this there is only sea. */
#define PLAN_REACH 40

struct site {
	struct ground ground;
	char thing;  /* the symbol of what covers it, or 0 */
	bool anchor; /* that thing's tile goes here */
};

struct plan {
	struct site sites[2 * PLAN_REACH][2 * PLAN_REACH];
};

/* Fills a plan that is all zeroes. */
void plan_lay_out(struct plan *plan);

struct site plan_site(const struct plan *plan, int x, int y);
