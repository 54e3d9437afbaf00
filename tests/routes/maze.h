/* Seeded mazes with walls and passages one cell wide, and a plain search of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MAZE_SIDE 1024
#define MAZE_CELLS (MAZE_SIDE * MAZE_SIDE)
/* The way to find is from the top left corner to the cell that has this column and row. */
#define MAZE_GOAL (MAZE_SIDE - 2)

struct maze {
	uint8_t walls[MAZE_CELLS];
};

/* Carved depth first, so one way joins any two cells; then that many in 100 walls are opened. */
bool maze_carve(struct maze *maze, unsigned seed, int loops);

/* Writes maze.tmx and its tile. */
bool maze_save(const struct maze *maze, const char *folder);

/* Breadth first. Returns how many cells the way has, or 0. */
int maze_search(const struct maze *maze);
