/* The overlays' features, as paths, doors and areas for a route. */
#pragma once

#include "nav/shapes.h"
#include "scene/overlay/features.h"

/* What a worker needs of the overlays that were shown. All zeroes is none. */
struct route_overlays {
	size_t count;
	struct route_overlay {
		struct drawing *drawing; /* it is lent */
		double scale;
		int32_t first_id;
		enum layer_role role;
	} * all;
};

/* These two are for the event loop. */
bool route_overlays_borrow(struct route_overlays *overlays, const struct items *items,
			   struct error *error);
void route_overlays_return(struct route_overlays *overlays);

/* They count as being on that floor. */
bool route_overlays_add(const struct route_overlays *overlays, struct shapes *shapes,
			uint32_t floor, struct error *error);
