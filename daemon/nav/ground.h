/* All that one search goes over: a snapshot of the site, and what is made from that. */
#pragma once

#include "nav/cost_field.h"
#include "nav/network.h"

struct ground {
	struct pool pool;
	struct site *site;	  /* it is held */
	struct terrain *terrains; /* and so is one of these for each floor */
	struct shapes shapes;
	struct network network;
	struct cost_field field;
};

/* On the event loop. The ground is all zeroes, and must then stay where it is. */
bool ground_init(struct ground *ground, struct site *site, struct error *error);
void ground_clear(struct ground *ground);
/* On any thread, once any shapes from overlays are added. */
bool ground_prepare(struct ground *ground, struct error *error);
