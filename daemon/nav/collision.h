/* Collision for a marker's feet, which move freely and are stopped by blocked cells. */
#pragma once

#include "map/map.h"

/*
 * Returns where the feet end up after a move of any length. They slide along walls, and never enter
 * a blocked cell or pass between two that touch. They can leave one that they start in.
 */
struct vertex map_slide(const struct map *map, struct vertex feet, struct vertex distance);
