/* Pulls a way across cells taut, into straight runs at any angle. */
#pragma once

#include "nav/astar.h"
#include "nav/cost_field.h"

/*
 * Gives the cells at which it then starts, turns and ends, from the shapes' pool. No run touches a
 * wall, and the whole is neither longer nor dearer than it was.
 */
bool smooth_way(struct cost_field *field, uint32_t floor, struct cell_list way,
		const atomic_bool *cancelled, struct cell_list *turns, struct error *error);
